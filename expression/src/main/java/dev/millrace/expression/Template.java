package dev.millrace.expression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A compiled property value: fixed text and expressions, end to end. */
record Template(String text, Node[] parts) {

    /** A part with no value adds nothing. */
    String evaluate(Scope scope) {
        if (parts.length == 1) return parts[0].textOrEmpty(scope);
        var joined = new StringBuilder(64);
        for (Node part : parts)
            Limits.checkLength(joined.append(part.textOrEmpty(scope)).length());
        return joined.toString();
    }

    boolean isConstant() {
        return Node.variability(Arrays.asList(parts)) == Variability.CONSTANT;
    }

    boolean isOrdered() {
        return Node.variability(Arrays.asList(parts)) == Variability.ORDERED;
    }

    /** One template for each part. */
    List<Template> split() {
        var templates = new ArrayList<Template>();
        for (Node part : parts) templates.add(new Template(part.span().text(), new Node[] {part}));
        return templates;
    }
}
