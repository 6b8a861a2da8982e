package dev.millrace.script;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Service;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.script.nifi.ScriptServices;
import dev.millrace.script.nifi.ScriptSession;
import dev.millrace.script.nifi.ScriptTransactions;
import dev.millrace.sql.Database;
import groovy.lang.Script;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.codehaus.groovy.runtime.StackTraceUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a Groovy script as ExecuteScript does, and can send the FlowFiles of a run that throws to failure. Static methods
 * {@code onStart(context)} and {@code onStop(context)} are called when the step starts and stops.
 */
@Component(
        nifi = "org.apache.nifi.processors.groovyx.ExecuteGroovyScript",
        routes = {
            "success: What the script transfers to REL_SUCCESS.",
            "failure: What it transfers to REL_FAILURE, and by choice the inputs of a run that throws."
        })
public final class ExecuteGroovyScript extends SessionScript {
    /** On failure, what the script threw. */
    @Writes
    static final String ERROR_MESSAGE = "ERROR_MESSAGE";

    /** On failure, where it threw that. */
    @Writes
    static final String ERROR_STACKTRACE = "ERROR_STACKTRACE";

    private static final Pattern RECORD_SERVICE = Pattern.compile("(RecordReader|RecordWriter)\\..*");

    /**
     * @param file A file that holds the script, read when the step starts.
     * @param body The script itself, in place of a file.
     * @param onFailure What becomes of the inputs of a run that throws.
     * @param libraries Jars, and folders of jars or classes, for the script to use, with semicolons or commas between.
     * @param variables Each is a variable of the script: {@code name.evaluateAttributeExpressions(flowFile).value}. One
     *     called {@code SQL.name} names a connection pool, and is a {@code groovy.sql.Sql} whose transaction commits
     *     when the run ends. One called {@code CTL.name} names a connection pool, a map cache client or a lookup service.
     * @param databases The properties that begin with {@code SQL.}.
     * @param services The properties that begin with {@code CTL.}.
     */
    public record Settings(
            @Property(value = ScriptSource.FILE, nifi23 = "groovyx-script-file", environment = true) @Nullable
            Path file,

            @Property(value = ScriptSource.BODY, nifi23 = "groovyx-script-body") @Nullable
            String body,

            @Property(value = "Failure Strategy", nifi23 = "groovyx-failure-strategy") @Default("ROLLBACK")
            OnFailure onFailure,

            @Property(value = "Additional Classpath", nifi23 = "groovyx-additional-classpath", environment = true)
            @Nullable
            String libraries,

            @Dynamic SequencedMap<String, Expression<String>> variables,
            @Dynamic(prefix = "SQL.") SequencedMap<String, Database> databases,
            @Dynamic(prefix = "CTL.") SequencedMap<String, Service> services) {}

    public enum OnFailure {
        /** They stay in their queue, penalized. */
        @Choice("rollback")
        ROLLBACK,
        /** They go to failure, as they came. */
        @Choice("transfer to failure")
        TRANSFER
    }

    private final OnFailure onFailure;
    private final Map<String, Database> databases;
    private final Map<String, Object> services;
    private boolean hasStarted;

    public ExecuteGroovyScript(Settings settings) {
        super(new ScriptSource(settings.file, settings.body, settings.libraries), settings.variables);
        this.onFailure = settings.onFailure;
        this.databases = settings.databases;
        this.services = ScriptServices.standIns(settings.services);
        for (String name : settings.variables.keySet()) {
            if (!RECORD_SERVICE.matcher(name).matches()) continue;
            throw new SettingException(
                    name, "Millrace gives scripts no record readers or writers. Use ScriptedTransformRecord.");
        }
    }

    @Override
    public void start(Context context) throws IOException {
        super.start(context);
        callStatic("onStart");
        hasStarted = true;
    }

    @Override
    public void close() throws IOException {
        try {
            if (hasStarted) callStatic("onUnscheduled");
            if (hasStarted) callStatic("onStop");
        } finally {
            hasStarted = false;
            super.close();
        }
    }

    @Override
    void execute(Script script, ScriptSession session) {
        script.getBinding().setVariable("CTL", services);
        ScriptTransactions.around(databases, contextFor(session), connections -> {
            script.getBinding().setVariable("SQL", connections);
            script.run();
            session.requireAllAccountedFor();
        });
    }

    @Override
    boolean turnAway(List<FlowFile> inputs, Throwable failure, Output out) {
        if (onFailure == OnFailure.ROLLBACK) return false;
        var trace = new StringWriter();
        StackTraceUtils.deepSanitize(failure).printStackTrace(new PrintWriter(trace));
        for (FlowFile file : inputs)
            out.fail(
                    file.with(ERROR_MESSAGE, failure.toString()).with(ERROR_STACKTRACE, trace.toString()),
                    CompiledScript.describe(failure));
        return true;
    }

    private void callStatic(String name) throws IOException {
        for (Method method : started().script().type().getDeclaredMethods()) {
            if (!method.getName().equals(name)
                    || !Modifier.isStatic(method.getModifiers())
                    || method.getParameterCount() != 1) continue;
            try {
                method.invoke(null, contextFor(null));
            } catch (ReflectiveOperationException e) {
                throw new IOException(CompiledScript.describe(Objects.requireNonNullElse(e.getCause(), e)), e);
            }
        }
    }
}
