package dev.millrace.server.catalog;

import dev.millrace.server.flow.ElementKind;
import java.util.List;

/**
 * All that a palette and generated forms need. Help texts are Markdown.
 *
 * @param components in the order of their names
 * @param options the framework's settings for each kind of element
 * @param prioritizers what a connection can be ordered by
 */
public record CatalogView(
        List<ComponentView> components,
        List<OptionsView> options,
        List<PropertyView.ChoiceView> prioritizers,
        List<FunctionView> expressionFunctions,
        List<FunctionView> recordPathFunctions) {

    /** The framework's settings for one kind of element. */
    public record OptionsView(ElementKind kind, List<PropertyView> options) {}

    /**
     * A function, for completion.
     *
     * @param signature such as {@code substring(start[, end])}
     */
    public record FunctionView(String name, String signature, String help) {}
}
