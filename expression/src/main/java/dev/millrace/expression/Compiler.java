package dev.millrace.expression;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns syntax into nodes, and computes at once whatever is the same for every FlowFile. */
final class Compiler {
    private final Environment environment;

    Compiler(Environment environment) {
        this.environment = environment;
    }

    Template template(String text, List<Syntax> parts) {
        var nodes = new Node[parts.size()];
        try {
            for (int i = 0; i < nodes.length; i++)
                nodes[i] = compile(parts.get(i)).folded();
        } catch (EvaluationException e) {
            throw e.atLoad();
        }
        return new Template(text, nodes);
    }

    private Node compile(Syntax syntax) {
        // Not a switch on patterns, whose first use costs start-up time.
        if (syntax instanceof Syntax.Literal literal) {
            return Node.constant(literal.kind(), literal.value(), literal.span());
        }
        if (syntax instanceof Syntax.Parameter parameter) {
            return Node.constant(Kind.TEXT, environment.parameters().apply(parameter.name()), parameter.span());
        }
        if (syntax instanceof Syntax.Attribute attribute) return attribute(attribute);
        if (syntax instanceof Syntax.Concatenation concatenation) return concatenation(concatenation);
        return chain((Syntax.Chain) syntax);
    }

    /** A constant that fails is left to fail when it is reached, which in a branch of ifElse may be never. */
    private Node operand(Syntax syntax) {
        Node node = compile(syntax);
        try {
            return node.folded();
        } catch (EvaluationException e) {
            return node;
        }
    }

    private Node attribute(Syntax.Attribute attribute) {
        Node name = operand(attribute.name());
        Eval<String> eval;
        if (name.isConstant() && !Scope.isProperty(name.constantText())) {
            String key = name.constantText().intern();
            String fallback = environment.variables().get(key);
            eval = scope -> {
                String value = scope.attribute(key);
                return value != null ? value : fallback;
            };
        } else {
            Eval<String> key = name.asText();
            eval = scope -> lookUp(key.get(scope), scope, environment);
        }
        return Node.of(Kind.TEXT, attribute.span(), Variability.VARYING, List.of(name), eval);
    }

    static @Nullable String lookUp(@Nullable String name, Scope scope, Environment environment) {
        if (name == null) return null;
        String value = scope.lookUp(name);
        return value != null ? value : environment.variables().get(name);
    }

    private Node concatenation(Syntax.Concatenation concatenation) {
        List<Node> parts = operands(concatenation.parts());
        Span span = concatenation.span();
        var template = new Template(span.text(), parts.toArray(new Node[0]));
        // An expression alone in quotes keeps its lack of a value.
        Eval<String> eval = parts.size() == 1 ? parts.getFirst().asText() : template::evaluate;
        return Node.of(Kind.TEXT, span, Variability.CONSTANT, parts, eval);
    }

    private Node chain(Syntax.Chain chain) {
        Selection selection = null;
        Node node;
        if (chain.subject() instanceof Syntax.Invocation invocation) {
            Call call = call(invocation, null);
            selection = Selection.of(call);
            node = selection != null ? selection.item() : Functions.compile(call);
        } else {
            node = compile(chain.subject());
        }
        for (Syntax.Invocation invocation : chain.calls()) {
            Call call = call(invocation, node);
            if (Selection.isReducedBy(call)) {
                node = (selection != null ? selection : Selection.single(call)).reduce(call);
                selection = null;
            } else {
                node = Functions.compile(call);
            }
        }
        return selection != null ? selection.test(node) : node;
    }

    private Call call(Syntax.Invocation invocation, @Nullable Node subject) {
        return new Call(invocation.name(), invocation.span(), subject, operands(invocation.arguments()), environment);
    }

    private List<Node> operands(List<Syntax> syntax) {
        var nodes = new ArrayList<Node>(syntax.size());
        for (Syntax each : syntax) nodes.add(operand(each));
        return nodes;
    }
}
