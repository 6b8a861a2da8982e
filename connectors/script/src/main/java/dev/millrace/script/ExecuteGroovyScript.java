package dev.millrace.script;

import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.List;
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

    private static final Pattern SERVICE = Pattern.compile("(CTL|SQL|RecordReader|RecordWriter)\\..*");

    /**
     * @param file A file that holds the script, read when the step starts.
     * @param body The script itself, in place of a file.
     * @param onFailure What becomes of the inputs of a run that throws.
     * @param libraries Jars, and folders of jars or classes, for the script to use, with semicolons or commas between.
     * @param variables Each is a variable of the script: {@code name.evaluateAttributeExpressions(flowFile).value}.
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

            @Dynamic SequencedMap<String, Expression<String>> variables) {}

    public enum OnFailure {
        /** They stay in their queue, penalized. */
        @Choice("rollback")
        ROLLBACK,
        /** They go to failure, as they came. */
        @Choice("transfer to failure")
        TRANSFER
    }

    private final OnFailure onFailure;
    private boolean hasStarted;

    public ExecuteGroovyScript(Settings settings) {
        super(new ScriptSource(settings.file, settings.body, settings.libraries), settings.variables);
        this.onFailure = settings.onFailure;
        for (String name : settings.variables.keySet()) {
            if (!SERVICE.matcher(name).matches()) continue;
            throw new SettingException(
                    name,
                    "Millrace gives scripts no controller services. Use ExecuteSQL, PutSQL or"
                            + " ScriptedTransformRecord, or connect in the script with groovy.sql.Sql.");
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
