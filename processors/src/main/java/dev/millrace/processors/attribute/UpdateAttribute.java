package dev.millrace.processors.attribute;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.AnnotationData;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.expression.Uncompiled;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sets and deletes attributes. Every expression sees the FlowFile as it arrived, so one property cannot use another's
 * result. A FlowFile for which an expression fails stays in the queue, penalized.
 */
@Component(
        nifi = "org.apache.nifi.processors.attributes.UpdateAttribute",
        bundle = "nifi-update-attribute-nar",
        routes = {"success: Updated.", "set state fail: Exists only if state is stored."})
public final class UpdateAttribute implements Processor {
    /** The name of the last rule that applied to this FlowFile, if any did. */
    @Writes
    static final String MATCHED_RULE = "UpdateAttribute.matchedRule";

    static final String DELETE = "Delete Attributes Expression";

    /** Never used, since state commits with the data; but flows from NiFi connect it. */
    private static final Route STATE_FAILURE = new Route("set state fail");

    /**
     * @param delete A regular expression. Attributes that the FlowFile arrived with are deleted if their whole name
     *     matches it, even those that are also set here.
     * @param storeState Whether to remember the values that are set.
     * @param initialValue What {@code getStateValue} gives for an attribute that has not been set yet.
     * @param values One attribute to set per property.
     * @param advanced Rules that set more attributes, or other values, where their conditions hold.
     */
    @NoEffect(
            value = {"Cache Value Lookup Cache Size", "canonical-value-lookup-cache-size"},
            because = "FlowFiles share their attributes without a cache.")
    public record Settings(
            @Property(DELETE) @Nullable Expression<Pattern> delete,
            @Property("Store State") @Default("NO") StoreState storeState,

            @Property("Stateful Variables Initial Value")
            @When(property = "Store State", is = "LOCALLY", required = true)
            @Nullable
            String initialValue,

            @Dynamic SequencedMap<String, Expression<String>> values,
            @AnnotationData @Nullable Uncompiled advanced) {}

    public enum StoreState {
        /** Each FlowFile is handled by itself. */
        @Choice("Do not store state")
        NO,
        /** The value last set for each attribute is kept on this node, and {@code getStateValue} reads it. */
        @Choice("Store state locally")
        LOCALLY
    }

    private final @Nullable String initialValue;
    private final Actions defaults;
    private final Rules rules;

    public UpdateAttribute(Settings settings) {
        initialValue = settings.initialValue();
        defaults = new Actions(settings.values(), settings.delete());
        rules = Rules.read(settings.advanced(), defaults);
    }

    @Override
    public Set<Route> routes() {
        return initialValue == null ? Set.of(Route.SUCCESS) : Set.of(Route.SUCCESS, STATE_FAILURE);
    }

    @Override
    public boolean keepsState() {
        return initialValue != null;
    }

    @Override
    public Purity purity() {
        return initialValue != null || defaults.isOrdered() || rules.isOrdered() ? Purity.ORDERED : Purity.PURE;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        Map<String, String> state = initialValue == null ? null : initialized(out.state(), initialValue);
        for (FlowFile file : batch) {
            Map<String, String> variables = state == null ? Map.of() : asVariables(state);
            List<Rules.Rule> matched = rules.matching(file, variables);
            if (matched.isEmpty()) out.send(Route.SUCCESS, defaults.apply(file, variables, state));
            for (int i = 0; i < matched.size(); i++) {
                Rules.Rule rule = matched.get(i);
                FlowFile copy = i == 0 ? file : file.child(file.content());
                out.send(Route.SUCCESS, rule.apply(copy, variables, state));
            }
        }
    }

    private Map<String, String> initialized(Map<String, String> state, String value) {
        for (String name : defaults.names()) state.putIfAbsent(name, value);
        for (String name : rules.attributeNames()) state.putIfAbsent(name, value);
        return state;
    }

    private static Map<String, String> asVariables(Map<String, String> state) {
        Map<String, String> variables = HashMap.newHashMap(state.size());
        state.forEach((name, value) -> variables.put(ExpressionLanguage.stateVariable(name), value));
        return variables;
    }
}
