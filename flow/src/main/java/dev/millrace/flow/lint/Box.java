package dev.millrace.flow.lint;

import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.plan.NodePlan;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An enabled processor, in its place and as it was written. */
record Box(NodePlan node, ProcessorSpec spec) {
    private static final Pattern LISTING = Pattern.compile("List[A-Z]\\w*|QueryDatabaseTable\\w*|GenerateTableFetch");

    /** Whether its type, as the flow names it, matches. */
    boolean is(Pattern types) {
        return types.matcher(type()).matches();
    }

    String type() {
        return spec.configuration().shortType();
    }

    /** The first property that is set under one of the keys, whatever their case. */
    Optional<String> property(String... keys) {
        for (var entry : spec.configuration().properties().entrySet()) {
            String text = entry.getValue().text();
            if (text != null && !text.isEmpty() && Stream.of(keys).anyMatch(entry.getKey()::equalsIgnoreCase))
                return Optional.of(text);
        }
        return Optional.empty();
    }

    boolean has(String value, String... keys) {
        return property(keys).filter(value::equalsIgnoreCase).isPresent();
    }

    boolean has(Option<?> option, Enum<?> value) {
        return spec.options().text(option).equalsIgnoreCase(value.name());
    }

    boolean isPrimaryOnly() {
        return has(ProcessorSpec.EXECUTION, ProcessorSpec.Nodes.PRIMARY)
                || has(ProcessorSpec.STRATEGY, ProcessorSpec.Strategy.PRIMARY_NODE_ONLY);
    }

    /** Whether it lists something that every node sees alike, which a local folder is not. */
    boolean listsShared() {
        return type().equals("ListFile") ? has("Remote", "Input Directory Location") : is(LISTING);
    }

    @Override
    public String toString() {
        return "\"" + node.name() + "\"";
    }
}
