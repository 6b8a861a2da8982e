package dev.millrace.script.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import groovy.lang.Closure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/** A script's {@code session}. It collects what one run of the script does, and passes that on when it commits. */
public final class ScriptSession {
    /** How long what a script gives back waits; for a penalized one, as NiFi's default. */
    private static final Duration RETURNED = Duration.ofMillis(100);

    private static final Duration PENALTY = Duration.ofSeconds(30);

    final Output out;
    final ScriptState state;
    private final Deque<FlowFile> waiting;
    private final List<ScriptFile> files = new ArrayList<>();
    private final List<Runnable> notes = new ArrayList<>(0);
    private final List<Closeable> streams = new ArrayList<>(0);
    private boolean hasCommitted;

    /** What scripts tell provenance. All else is recorded without being told. */
    public final class Reporter {
        private Reporter() {}

        public void send(ScriptFile file, String address, @Nullable Object... details) {
            notes.add(() -> out.delivered(file.current, address));
        }

        public void receive(ScriptFile file, String address, @Nullable Object... details) {
            notes.add(() -> out.received(file.current, address));
        }

        public void fetch(ScriptFile file, String address, @Nullable Object... details) {
            receive(file, address);
        }

        public void create(ScriptFile file, @Nullable Object... details) {}

        public void route(ScriptFile file, @Nullable Object... details) {}

        public void modifyContent(ScriptFile file, @Nullable Object... details) {}

        public void modifyAttributes(ScriptFile file, @Nullable Object... details) {}
    }

    public ScriptSession(Deque<FlowFile> waiting, Output out) {
        this.waiting = waiting;
        this.out = out;
        this.state = new ScriptState(out);
    }

    public @Nullable ScriptFile get() {
        FlowFile next = waiting.poll();
        return next == null ? null : add(next, next);
    }

    public List<ScriptFile> get(int most) {
        var taken = new ArrayList<ScriptFile>();
        while (taken.size() < most && !waiting.isEmpty()) taken.add(requireNonNull(get()));
        return taken;
    }

    public ScriptFile create() {
        return add(out.create(Bytes.EMPTY), null);
    }

    public ScriptFile create(ScriptFile parent) {
        return add(parent.current.child(Bytes.EMPTY), null);
    }

    /** With the attributes that all parents agree on. */
    public ScriptFile create(Collection<ScriptFile> parents) {
        ScriptFile child = create(parents.iterator().next());
        child.current.attributes().forEach((name, value) -> {
            if (!name.equals(FlowFile.FILENAME)
                    && parents.stream().anyMatch(parent -> !value.equals(parent.getAttribute(name))))
                child.set(name, null);
        });
        return child;
    }

    public ScriptFile clone(ScriptFile file) {
        return clone(file, 0, file.getSize());
    }

    public ScriptFile clone(ScriptFile file, long offset, long size) {
        return add(file.current.child(file.current.content().slice(offset, size)), null);
    }

    public ScriptFile putAttribute(ScriptFile file, String name, @Nullable Object value) {
        if (value != null) file.set(name, value);
        return file;
    }

    public ScriptFile putAllAttributes(ScriptFile file, Map<?, ?> attributes) {
        file.current = file.current.with(ScriptFile.texts(attributes));
        return file;
    }

    public ScriptFile removeAttribute(ScriptFile file, String name) {
        return removeAllAttributes(file, List.of(name));
    }

    public ScriptFile removeAllAttributes(ScriptFile file, Collection<?> names) {
        file.current = file.current.without(names.stream().map(String::valueOf).toList());
        return file;
    }

    public ScriptFile removeAllAttributes(ScriptFile file, Pattern names) {
        return removeAllAttributes(
                file,
                file.getAttributes().keySet().stream()
                        .filter(names.asMatchPredicate())
                        .toList());
    }

    public ScriptFile penalize(ScriptFile file) {
        file.penalized = true;
        return file;
    }

    public InputStream read(ScriptFile file) throws IOException {
        InputStream in = file.current.content().open();
        streams.add(in);
        return in;
    }

    public void read(ScriptFile file, Callbacks.InputStreamCallback reader) throws IOException {
        try (InputStream in = file.current.content().open()) {
            reader.process(in);
        }
    }

    /** The content changes when the stream is closed. */
    public OutputStream write(ScriptFile file) {
        ContentWriter content = out.newContent(0);
        var stream = new ProxyOutputStream(content) {
            private boolean closed;

            @Override
            public void close() {
                if (!closed) file.current = file.current.withContent(content.finish());
                closed = true;
            }
        };
        streams.add(stream);
        return stream;
    }

    public ScriptFile write(ScriptFile file, Callbacks.OutputStreamCallback writer) throws IOException {
        ContentWriter content = out.newContent(0);
        writer.process(content);
        file.current = file.current.withContent(content.finish());
        return file;
    }

    public ScriptFile write(ScriptFile file, Callbacks.StreamCallback filter) throws IOException {
        try (InputStream in = file.current.content().open()) {
            return write(file, (OutputStream written) -> filter.process(in, written));
        }
    }

    public ScriptFile write(ScriptFile file, Closure<?> writer) throws IOException {
        return writer.getMaximumNumberOfParameters() == 2
                ? write(file, (in, written) -> writer.call(in, written))
                : write(file, (OutputStream written) -> writer.call(written));
    }

    public ScriptFile append(ScriptFile file, Callbacks.OutputStreamCallback writer) throws IOException {
        return write(file, (in, written) -> {
            in.transferTo(written);
            writer.process(written);
        });
    }

    public ScriptFile importFrom(InputStream source, ScriptFile file) throws IOException {
        return write(file, (OutputStream written) -> source.transferTo(written));
    }

    public void exportTo(ScriptFile file, OutputStream target) throws IOException {
        file.current.content().writeTo(target);
    }

    public void transfer(ScriptFile file, Relationship relationship) {
        file.fate = ScriptFile.Fate.SENT;
        file.route = relationship.route;
    }

    public void transfer(Collection<ScriptFile> several, Relationship relationship) {
        several.forEach(file -> transfer(file, relationship));
    }

    /** Puts it back in its queue. */
    public void transfer(ScriptFile file) {
        if (file.input == null)
            throw new ProcessException(file + " was made by the script, so it has no queue to go back to");
        file.fate = ScriptFile.Fate.KEPT;
    }

    public void transfer(Collection<ScriptFile> several) {
        several.forEach(this::transfer);
    }

    public void remove(ScriptFile file) {
        file.fate = ScriptFile.Fate.REMOVED;
    }

    public void remove(Collection<ScriptFile> several) {
        several.forEach(this::remove);
    }

    public void adjustCounter(String name, long delta, boolean immediate) {
        notes.add(() -> out.count(name, delta));
    }

    public Reporter getProvenanceReporter() {
        return new Reporter();
    }

    public ScriptState.StateMap getState(ScriptState.Scope scope) {
        return state.getState(scope);
    }

    public void setState(Map<?, ?> next, ScriptState.Scope scope) {
        state.setState(next, scope);
    }

    public boolean replaceState(ScriptState.StateMap old, Map<?, ?> next, ScriptState.Scope scope) {
        return state.replace(old, next, scope);
    }

    public void clearState(ScriptState.Scope scope) {
        state.clear(scope);
    }

    public void commitAsync() throws IOException {
        commit();
    }

    public void requireAllAccountedFor() {
        for (ScriptFile file : files) {
            if (file.fate == null) throw new ProcessException("The script neither transferred nor removed " + file);
        }
    }

    public void commit() throws IOException {
        requireAllAccountedFor();
        closeStreams();
        notes.forEach(Runnable::run);
        for (ScriptFile file : files) {
            switch (requireNonNull(file.fate)) {
                case SENT -> send(file);
                case KEPT -> out.keep(file.current, file.penalized ? PENALTY : RETURNED);
                case REMOVED -> Optional.ofNullable(file.input).ifPresent(out::drop);
            }
        }
        state.commit();
        hasCommitted |= !files.isEmpty();
        files.clear();
        notes.clear();
    }

    public void rollback() throws IOException {
        rollback(false);
    }

    public void rollback(boolean penalize) throws IOException {
        for (FlowFile input : undo()) out.keep(input, penalize ? PENALTY : RETURNED);
    }

    /** Forgets all since the last commit, and returns the inputs that were taken, for the caller to account for. */
    public List<FlowFile> undo() throws IOException {
        closeStreams();
        List<FlowFile> inputs =
                files.stream().map(file -> file.input).filter(Objects::nonNull).toList();
        files.clear();
        notes.clear();
        state.rollBack();
        return inputs;
    }

    /** Whether anything has been passed on. */
    public boolean hasCommitted() {
        return hasCommitted;
    }

    private void send(ScriptFile file) {
        Route route = requireNonNull(file.route);
        if (file.penalized) out.sendPenalized(route, file.current);
        else out.send(route, file.current);
    }

    private ScriptFile add(FlowFile current, @Nullable FlowFile input) {
        files.add(new ScriptFile(this, current, input));
        return files.getLast();
    }

    private void closeStreams() throws IOException {
        for (Closeable stream : streams) stream.close();
        streams.clear();
    }
}
