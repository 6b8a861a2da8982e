package dev.millrace.expression;

import dev.millrace.api.Condition;
import dev.millrace.api.FlowFile;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;

/** One expression that is known to give true or false. No value counts as false. */
record CompiledCondition(Template template, Eval<Boolean> test) implements Condition {

    static CompiledCondition of(Template template) {
        var parts = new ArrayList<Node>();
        for (Node part : template.parts()) {
            if (!part.isConstant() || !part.constantText().isBlank()) parts.add(part);
        }
        if (parts.size() != 1) {
            Span place =
                    parts.isEmpty() ? Span.of(template.text()) : parts.get(1).span();
            throw place.error(
                    "a condition is one expression, with nothing around it",
                    "Join tests with and() or or(), for example ${total:gt(500):and(${kind:equals('sale')})}.");
        }
        Node only = parts.getFirst();
        if (only.kind() != Kind.BOOLEAN && !isTruthValue(only)) {
            String example = only.kind() == Kind.TEXT ? "${kind:equals('sale')}" : "${total:gt(500)}";
            throw only.span()
                    .error(
                            "the condition gives " + only.kind() + ", not true or false",
                            "Compare it with something, for example " + example + ".");
        }
        return new CompiledCondition(template, only.asBoolean());
    }

    private static boolean isTruthValue(Node node) {
        if (!node.isConstant()) return false;
        String word = node.constantText().strip();
        return word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false");
    }

    @Override
    public Boolean evaluate(FlowFile file) {
        return evaluate(file, Map.of());
    }

    @Override
    public Boolean evaluate(FlowFile file, Map<String, String> variables) {
        return test.holds(new Scope(file, variables));
    }

    @Override
    public Boolean evaluate() {
        return test.holds(Scope.empty());
    }

    @Override
    public Optional<Boolean> constant() {
        return template.isConstant() ? Optional.of(evaluate()) : Optional.empty();
    }

    @Override
    public boolean isOrdered() {
        return template.isOrdered();
    }

    @Override
    public String text() {
        return template.text();
    }

    @Override
    public String toString() {
        return text();
    }
}
