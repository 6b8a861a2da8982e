package dev.millrace.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Bulletin;
import java.util.List;
import java.util.Map;

/**
 * What a processor did with its input.
 *
 * @param sent by route, with none left out
 * @param stuck where data was left, and why; empty if all went through
 */
public record Outcome(
        Map<String, List<FlowFile>> sent,
        List<String> bulletins,
        List<Bulletin> logs,
        Map<String, Long> counters,
        Map<String, String> state,
        List<String> stuck) {

    public List<FlowFile> at(String route) {
        return requireNonNull(sent.get(route), () -> "The routes are " + sent.keySet() + ", not " + route);
    }

    public List<String> texts(String route) {
        return at(route).stream().map(Samples::text).toList();
    }

    /** The one FlowFile that took the route. */
    public FlowFile only(String route) {
        assertThat(at(route))
                .as("\"%s\", given the bulletins %s and stuck %s", route, bulletins, stuck)
                .hasSize(1);
        return at(route).getFirst();
    }
}
