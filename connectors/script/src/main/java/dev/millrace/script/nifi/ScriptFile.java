package dev.millrace.script.nifi;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Route;
import groovy.lang.Closure;
import groovy.lang.Writable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile in a script's hands. It changes in place, so the value that a session's method returns is the same one. It
 * also has the short forms of ExecuteGroovyScript, such as {@code flowFile.myAttribute = 'x'}.
 */
public final class ScriptFile {
    /** As it was in the queue; null for one that the script has made. */
    final @Nullable FlowFile input;

    FlowFile current;
    boolean penalized;

    @Nullable
    Fate fate;

    @Nullable
    Route route;

    private final ScriptSession session;

    enum Fate {
        SENT,
        KEPT,
        REMOVED
    }

    ScriptFile(ScriptSession session, FlowFile current, @Nullable FlowFile input) {
        this.session = session;
        this.current = current;
        this.input = input;
    }

    /** An empty FlowFile, for what asks only for attributes. */
    static FlowFile having(Map<?, ?> attributes) {
        return FlowFile.create(Bytes.EMPTY, 0).with(texts(attributes));
    }

    /** Scripts pass GStrings and numbers where NiFi says String. Entries with no value are left out. */
    static Map<String, String> texts(Map<?, ?> values) {
        var texts = new LinkedHashMap<String, String>();
        values.forEach((key, value) -> {
            if (value != null) texts.put(String.valueOf(key), value.toString());
        });
        return texts;
    }

    public long getId() {
        return current.id().serial();
    }

    public long getEntryDate() {
        return current.lineage().entryDate();
    }

    public long getLineageStartDate() {
        return current.lineage().startDate();
    }

    public long getSize() {
        return current.content().size();
    }

    public boolean isPenalized() {
        return penalized;
    }

    public @Nullable String getAttribute(String name) {
        return current.attribute(name);
    }

    public Map<String, String> getAttributes() {
        return Collections.unmodifiableMap(current.attributes());
    }

    /** Groovy asks this for a property that the class lacks. */
    public @Nullable String get(String name) {
        return getAttribute(name);
    }

    public void set(String name, @Nullable Object value) {
        current = current.with(name, value == null ? null : value.toString());
    }

    public ScriptFile putAttribute(String name, @Nullable Object value) {
        return session.putAttribute(this, name, value);
    }

    public ScriptFile putAllAttributes(Map<?, ?> attributes) {
        return session.putAllAttributes(this, attributes);
    }

    public ScriptFile removeAttribute(String name) {
        return session.removeAttribute(this, name);
    }

    public ScriptFile removeAllAttributes(Collection<?> names) {
        return session.removeAllAttributes(this, names);
    }

    public ScriptSession session() {
        return session;
    }

    public ScriptFile clone(boolean withContent) {
        return withContent ? session.clone(this) : session.create(this);
    }

    public void transfer(Relationship relationship) {
        session.transfer(this, relationship);
    }

    public void remove() {
        session.remove(this);
    }

    public InputStream read() throws IOException {
        return session.read(this);
    }

    public void read(Closure<?> reader) throws IOException {
        withInputStream(reader);
    }

    public void read(String charset, Closure<?> reader) throws IOException {
        withReader(charset, reader);
    }

    public @Nullable Object withInputStream(Closure<?> reader) throws IOException {
        try (InputStream in = read()) {
            return reader.call(in);
        }
    }

    public @Nullable Object withReader(String charset, Closure<?> reader) throws IOException {
        try (Reader in = new BufferedReader(new InputStreamReader(read(), Charset.forName(charset)))) {
            return reader.call(in);
        }
    }

    public ScriptFile write(Closure<?> writer) throws IOException {
        return session.write(this, writer);
    }

    public ScriptFile withOutputStream(Closure<?> writer) throws IOException {
        return write(writer);
    }

    public ScriptFile withWriter(String charset, Closure<?> writer) throws IOException {
        return write(charset, writer);
    }

    /** @param text text, a {@link Writable}, or a closure that takes a writer */
    public ScriptFile write(String charset, Object text) throws IOException {
        return session.write(this, printer(charset, text));
    }

    public ScriptFile append(Closure<?> writer) throws IOException {
        return session.append(this, writer::call);
    }

    public ScriptFile append(String charset, Object text) throws IOException {
        return session.append(this, printer(charset, text));
    }

    @Override
    public String toString() {
        return current.toString();
    }

    private static Callbacks.OutputStreamCallback printer(String charset, Object text) {
        return out -> {
            try (Writer writer = new OutputStreamWriter(out, Charset.forName(charset))) {
                switch (text) {
                    case Writable writable -> writable.writeTo(writer);
                    case Closure<?> closure -> closure.call(writer);
                    default -> writer.write(text.toString());
                }
            }
        };
    }
}
