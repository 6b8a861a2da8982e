package dev.millrace.testkit.cases;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.flow.yaml.Yaml;
import dev.millrace.testkit.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that a case expects at one place.
 *
 * @param files empty if only their number matters
 */
record Expectation(Yaml node, int count, List<ExpectedFile> files, boolean isOrdered) {
    private static final String ANY_ORDER = "any order";

    static Expectation read(Yaml node, TestCase test) {
        if (!node.isMap() && !node.isList()) {
            if (node.text("").matches("\\d{1,9}"))
                return new Expectation(node, Integer.parseInt(node.requiredText()), List.of(), true);
            throw node.unreadable(
                    "\"" + node.key() + "\" needs a count, a FlowFile such as {text: ...}, or a list of them.");
        }
        if (node.isMap())
            node.allow(
                    node.has(ANY_ORDER)
                            ? List.of(ANY_ORDER)
                            : Stream.concat(ExpectedFile.KEYS.stream(), Stream.of(ANY_ORDER))
                                    .toList());
        boolean isOrdered = node.isList() || !node.has(ANY_ORDER);
        List<ExpectedFile> files = (isOrdered ? node : node.get(ANY_ORDER))
                .items().stream().map(item -> ExpectedFile.read(item, test)).toList();
        return new Expectation(node, files.size(), files, isOrdered);
    }

    static String counted(long count) {
        return count + (count == 1 ? " FlowFile" : " FlowFiles");
    }

    /** A line for each, after a colon. */
    static String listed(List<FlowFile> found) {
        if (found.isEmpty()) return ".";
        return ":\n"
                + Differences.block(found.stream().map(Expectation::describe).toList());
    }

    List<String> check(List<FlowFile> found) {
        if (found.size() != count) {
            return List.of(node.location() + ": "
                    + Differences.of(node.key(), counted(count), String.valueOf(found.size())) + listed(found));
        }
        int[] partners = isOrdered
                ? IntStream.range(0, files.size()).toArray()
                : Pairing.of(
                        count,
                        (one, other) ->
                                files.get(one).differences(found.get(other)).isEmpty());
        var failures = new ArrayList<String>();
        for (int i = 0; i < files.size(); i++) {
            List<String> differences = files.get(i).differences(found.get(partners[i]));
            if (differences.isEmpty()) continue;
            String which = count == 1 ? "" : ", FlowFile " + (partners[i] + 1) + " of " + count;
            failures.add(files.get(i).location() + ": " + node.key() + which + " differs:\n"
                    + Differences.block(differences));
        }
        return failures;
    }

    private static String describe(FlowFile file) {
        String reason = file.attribute(Output.FAILURE_REASON);
        return Differences.excerpt(Samples.bytes(file).toArray()) + (reason == null ? "" : " (" + reason + ")");
    }
}
