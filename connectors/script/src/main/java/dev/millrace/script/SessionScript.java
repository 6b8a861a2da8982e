package dev.millrace.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.script.nifi.Relationship;
import dev.millrace.script.nifi.ScriptContext;
import dev.millrace.script.nifi.ScriptLog;
import dev.millrace.script.nifi.ScriptProperty;
import dev.millrace.script.nifi.ScriptSession;
import groovy.lang.Script;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step whose script works on a session, again and again until it has taken all of a batch. With no input it is a source. */
abstract class SessionScript implements Processor, Source<Boolean> {
    private static final Duration AT_ONCE = Duration.ZERO;
    private static final Duration LEFT_ALONE = Duration.ofSeconds(1);

    private final ScriptSource source;
    private final Map<String, ScriptProperty> properties = new LinkedHashMap<>();
    private final Queue<Script> idle = new ConcurrentLinkedQueue<>();
    private @Nullable Started started;

    record Started(Context context, CompiledScript script, Map<String, Object> variables) {}

    SessionScript(ScriptSource source, Map<String, Expression<String>> dynamic) {
        this.source = source;
        dynamic.forEach((name, value) -> properties.put(name, new ScriptProperty(value)));
    }

    /** Deals with the inputs of a run that threw, unless they are to stay in their queue. Returns whether it has. */
    boolean turnAway(List<FlowFile> inputs, Throwable failure, Output out) {
        return false;
    }

    /** One run of the script. The session commits if this returns. */
    void execute(Script script, ScriptSession session) {
        script.run();
    }

    @Override
    public void start(Context context) throws IOException {
        var variables = new HashMap<String, Object>(properties);
        variables.put("log", new ScriptLog(context));
        variables.put("REL_SUCCESS", Relationship.SUCCESS);
        variables.put("REL_FAILURE", Relationship.FAILURE);
        started = new Started(context, new CompiledScript(source), variables);
    }

    @Override
    public final Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public final Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public final @Nullable Boolean poll(Output out) throws IOException {
        var session = new ScriptSession(new ArrayDeque<>(), out);
        Throwable failure = run(session);
        if (failure == null) return session.hasCommitted() ? true : null;
        session.undo();
        throw thrown(failure);
    }

    @Override
    public final void process(List<FlowFile> batch, Output out) throws IOException {
        var waiting = new ArrayDeque<>(batch);
        while (!waiting.isEmpty()) {
            int before = waiting.size();
            var session = new ScriptSession(waiting, out);
            Throwable failure = run(session);
            List<FlowFile> taken = session.undo();
            boolean blamesInputs = waiting.size() < before && !(failure instanceof OutageException);
            if (failure != null && !(blamesInputs && turnAway(taken, failure, out))) {
                if (before == batch.size() && !session.hasCommitted()) throw thrown(failure);
                // Throwing would undo the runs before this one, whose effects stand. It comes again, as the first.
                if (session.hasCommitted())
                    started().context().report(Severity.ERROR, CompiledScript.describe(failure));
                Stream.concat(taken.stream(), waiting.stream()).forEach(file -> out.keep(file, AT_ONCE));
                return;
            }
            if (waiting.size() == before) {
                waiting.forEach(file -> out.keep(file, LEFT_ALONE));
                return;
            }
        }
    }

    @Override
    public void close() throws IOException {
        if (started != null) started.script().close();
    }

    final Started started() {
        return requireNonNull(started);
    }

    final ScriptContext contextFor(@Nullable ScriptSession session) {
        return new ScriptContext(started().context(), properties, session);
    }

    /** Returns what the script threw, which in Groovy can be anything. */
    private @Nullable Throwable run(ScriptSession session) throws IOException {
        Script script = idle.poll();
        if (script == null) script = started().script().newInstance(started().variables());
        script.getBinding().setVariable("session", session);
        script.getBinding().setVariable("context", contextFor(session));
        try {
            execute(script, session);
            session.commit();
            idle.add(script);
            return null;
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            return e;
        }
    }

    private static IOException thrown(Throwable failure) {
        if (failure instanceof OutageException outage) throw outage;
        return new IOException(CompiledScript.describe(failure), failure);
    }
}
