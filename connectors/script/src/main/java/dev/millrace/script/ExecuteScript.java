package dev.millrace.script;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import java.util.SequencedMap;

/**
 * Runs a Groovy script, which has NiFi's {@code session}, {@code context}, {@code log}, {@code REL_SUCCESS} and
 * {@code REL_FAILURE}. If it throws, its FlowFiles stay in their queue.
 */
@Component(
        nifi = "org.apache.nifi.processors.script.ExecuteScript",
        routes = {"success: What the script transfers to REL_SUCCESS.", "failure: What it transfers to REL_FAILURE."})
public final class ExecuteScript extends SessionScript {
    /**
     * @param script The script.
     * @param variables Each is a variable of the script: {@code name.evaluateAttributeExpressions(flowFile).value}.
     */
    public record Settings(
            @Include ScriptSettings script, @Dynamic SequencedMap<String, Expression<String>> variables) {}

    public ExecuteScript(Settings settings) {
        super(settings.script.source(), settings.variables);
    }
}
