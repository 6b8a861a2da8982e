package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads parameters and their contexts. */
final class ParameterReader {
    private static final Pattern ONE_REFERENCE = Pattern.compile("#\\{[^{}]+}");

    private ParameterReader() {}

    /** What the context of a group's own {@code parameters} is called, unless the file says. */
    static String contextName(String flowName, Ids group) {
        return group.prefix().isEmpty()
                ? flowName
                : flowName + "/" + group.prefix().substring(0, group.prefix().length() - 1);
    }

    static boolean isOneReference(String text) {
        return ONE_REFERENCE.matcher(text).matches();
    }

    static ParameterContext context(Yaml node) {
        Part.CONTEXT.check(node);
        return new ParameterContext(
                node.get("name").text(node.key()),
                node.get("description").text(""),
                parameters(node.get("parameters"), Yaml.NOTHING),
                node.get("inherits").names(),
                node.location());
    }

    /** @param given what the file that includes this one sets */
    static List<Parameter> parameters(Yaml declared, Yaml given) {
        for (Yaml value : given.fields().values()) {
            if (declared.has(value.key())) continue;
            throw value.unreadable("the included file has no parameter \"" + value.key() + "\". "
                    + Hints.nearestOrAll(value.key(), declared.fields().keySet()));
        }
        var parameters = new ArrayList<Parameter>();
        for (Yaml node : declared.fields().values()) {
            Parameter parameter = parameter(node, Parameter.of(node.key(), null));
            parameters.add(given.has(node.key()) ? parameter(given.get(node.key()), parameter) : parameter);
        }
        return parameters;
    }

    private static Parameter parameter(Yaml node, Parameter declared) {
        Yaml details = node.isMap() ? Part.PARAMETER.check(node) : Yaml.NOTHING;
        String value = (node.isMap() ? node.get("value") : node).text();
        boolean sensitive = declared.sensitive() || details.get("sensitive").flag();
        boolean refers =
                value != null && value.contains("#{") && !details.get("literal").flag();
        if (sensitive && value != null && !(refers && isOneReference(value))) {
            throw node.unreadable(
                    "the sensitive parameter \"" + node.key() + "\" has its value in the flow, where anyone "
                            + "can read it. Take it from \"env\" or \"file\", or give it as name=value.");
        }
        String variable = details.get("env").text();
        String file = details.get("file").text();
        boolean plain = variable == null && file == null && !refers;
        return new Parameter(
                details.get("name").text(declared.name()),
                value,
                sensitive,
                details.get("description").text(declared.description()),
                plain ? null : new Parameter.Source(variable, file, refers, node.location()));
    }
}
