package dev.millrace.server.catalog;

import dev.millrace.flow.catalog.Description;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property of a component, or an option of the framework. A property can always refer to parameters.
 *
 * @param kind what its text is, once any expressions have been evaluated
 * @param expressions what Expression Language in it can see
 * @param required whether it must be given while it is active
 * @param choices for the kind {@code CHOICE}
 * @param conditions all must hold for it to be active; hide it otherwise
 * @param services for the kind {@code SERVICE}, the names of the components that fit
 */
public record PropertyView(
        String name,
        String help,
        ValueKind kind,
        Description.Expressions expressions,
        @Nullable String defaultValue,
        boolean required,
        boolean sensitive,
        List<ChoiceView> choices,
        List<ConditionView> conditions,
        List<String> services) {

    /** @param value what the flow holds */
    public record ChoiceView(String value, String label, String help) {}

    /**
     * Holds if another property is active and has one of these values, its default counting.
     *
     * @param values if there are none, any value does
     */
    public record ConditionView(String property, List<String> values) {}
}
