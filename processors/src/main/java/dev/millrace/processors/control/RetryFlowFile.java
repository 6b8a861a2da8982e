package dev.millrace.processors.control;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.processors.content.EachFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts in an attribute how often a FlowFile has come by, and sends it to be retried until that is too often. */
@Component(
        nifi = "org.apache.nifi.processors.standard.RetryFlowFile",
        routes = {
            "retry: It has retries left. Lead this back to the step that failed.",
            "retries_exceeded: It has none left. Its count is removed.",
            "failure: Its count or its maximum cannot be used."
        })
public final class RetryFlowFile implements Processor {
    private static final Route RETRY = new Route("retry");
    private static final Route EXCEEDED = new Route("retries_exceeded");

    /**
     * @param attribute The attribute that holds the count. The same name with {@code .uuid} holds this step's id.
     * @param maximum How often a FlowFile may be retried.
     * @param penalize Whether a retry waits for this step's Penalty Duration.
     * @param failOnOverwrite Whether a FlowFile fails if the attribute holds no number. Otherwise it counts from 1.
     * @param reuse What to do with a count that another RetryFlowFile made.
     * @param whenExceeded Attributes to set on FlowFiles that have no retries left.
     */
    public record Settings(
            @Property(value = "Retry Attribute", nifi23 = "retry-attribute", environment = true)
            @Default("flowfile.retries")
            String attribute,

            @Property(value = "Maximum Retries", nifi23 = "maximum-retries", min = 1) @Default("3")
            Expression<Integer> maximum,

            @Property(value = "Penalize Retries", nifi23 = "penalize-retries") @Default("true")
            boolean penalize,

            @Property(value = "Fail on Nonnumerical Overwrite", nifi23 = "Fail on Non-numerical Overwrite")
            @Default("false")
            boolean failOnOverwrite,

            @Property(value = "Reuse Mode", nifi23 = "reuse-mode") @Default("FAIL")
            Reuse reuse,

            @Dynamic SequencedMap<String, Expression<String>> whenExceeded) {}

    public enum Reuse {
        /** Sends the FlowFile to {@code failure}. */
        @Choice(value = "fail", label = "Fail on Reuse")
        FAIL,
        /** Counts from 1, with a warning. */
        @Choice(value = "warn", label = "Warn on Reuse")
        WARN,
        /** Counts from 1. */
        @Choice(value = "reset", label = "Reset Reuse")
        RESET
    }

    private final Settings settings;
    private final String ownerAttribute;
    private final AttributeNames written;
    private @Nullable Context context;

    public RetryFlowFile(Settings settings) {
        this.settings = settings;
        ownerAttribute = settings.attribute() + ".uuid";
        written = AttributeNames.of(settings.attribute(), ownerAttribute);
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(RETRY, EXCEEDED, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        var expressions = new ArrayList<Expression<?>>(settings.whenExceeded().values());
        expressions.add(settings.maximum());
        return EachFile.purityOf(expressions);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        String id = requireNonNull(context).id();
        EachFile.orFail(batch, out, file -> {
            long counted = counted(file);
            long retry = isCountedByAnother(file, id) ? 1 : counted + 1;
            if (retry > settings.maximum().evaluate(file)) out.send(EXCEEDED, exceeded(file));
            else if (settings.penalize()) out.sendPenalized(RETRY, file.with(written, retry, id));
            else out.send(RETRY, file.with(written, retry, id));
        });
    }

    private long counted(FlowFile file) {
        String count = file.attribute(settings.attribute());
        try {
            return count == null ? 0 : Integer.parseInt(count.strip());
        } catch (NumberFormatException e) {
            if (!settings.failOnOverwrite()) return 0;
            throw new BadDataException(
                    "The attribute %s is \"%s\", which is not a count. Choose another Retry Attribute."
                            .formatted(settings.attribute(), count),
                    e);
        }
    }

    private boolean isCountedByAnother(FlowFile file, String id) {
        String owner = file.attribute(ownerAttribute);
        if (owner == null || owner.isBlank() || owner.equals(id)) return false;
        String problem = "Another RetryFlowFile has counted in the attribute " + settings.attribute()
                + ". Give each its own Retry Attribute, or change the Reuse Mode.";
        if (settings.reuse() == Reuse.FAIL) throw new BadDataException(problem);
        if (settings.reuse() == Reuse.WARN) requireNonNull(context).report(Severity.WARN, problem);
        return true;
    }

    private FlowFile exceeded(FlowFile file) {
        FlowFile result = file;
        for (var attribute : settings.whenExceeded().entrySet()) {
            String value = attribute.getValue().evaluate(result);
            if (!value.isBlank()) result = result.with(attribute.getKey(), value);
        }
        return result.with(written, null, null);
    }
}
