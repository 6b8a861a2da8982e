package dev.millrace.testkit.cases;

import dev.millrace.api.BadDataException;
import dev.millrace.flow.text.Conversion;
import dev.millrace.flow.yaml.Yaml;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One part of a case: it sends, lets time pass, flushes and expects, in that order. */
record Stage(
        Yaml node, List<Send> sends, Duration advance, boolean flushes, Map<Harness.Watch, Expectation> expectations) {
    private static final Duration LONGEST_ADVANCE = Duration.ofDays(36_500);

    /** One batch. */
    record Send(Yaml node, Harness.Entrance entrance, List<Input> inputs) {}

    static Stage read(Yaml node, TestCase test, Harness harness) {
        var sends = new ArrayList<Send>();
        for (Yaml send : node.get("send").fields().values()) {
            if (send.items().isEmpty())
                throw send.unreadable("nothing is sent to \"" + send.key()
                        + "\". Give it a FlowFile, such as {text: ...}, or a list of them.");
            sends.add(new Send(
                    send,
                    harness.entrance(send),
                    send.items().stream().map(item -> Input.read(item, test)).toList()));
        }
        var expectations = new LinkedHashMap<Harness.Watch, Expectation>();
        for (Yaml place : node.get("expect").fields().values()) {
            Expectation earlier = expectations.put(harness.watch(place.key(), place), Expectation.read(place, test));
            if (earlier != null)
                throw place.unreadable(
                        "this is the same place as \"" + earlier.node().key() + "\". Keep one of them.");
        }
        return new Stage(
                node, sends, duration(node.get("advance")), node.get("flush").flag(), expectations);
    }

    private static Duration duration(Yaml advance) {
        try {
            var time = (Duration) new Conversion(Duration.class, 0, Long.MAX_VALUE).apply(advance.text("0 sec"));
            if (time.compareTo(LONGEST_ADVANCE) <= 0) return time;
            throw advance.unreadable("\"advance\" is more than 100 years, which is the limit.");
        } catch (BadDataException e) {
            throw advance.unreadable("\"advance\": " + e.getMessage());
        }
    }
}
