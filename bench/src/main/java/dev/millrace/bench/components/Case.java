package dev.millrace.bench.components;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One way to use a component, as {@code cases.yaml} gives it. The fields hold the defaults. */
final class Case {
    /** Which of NiFi's engines can run it. The stateless one cannot stop a source that never runs dry. */
    enum Peer {
        STATELESS,
        STANDARD,
        NONE
    }

    String name = "";

    /** The step that is timed; if not given, the first word of the name. */
    @JsonProperty
    @Nullable
    String type;

    /** Its properties. */
    @JsonProperty
    Map<String, Object> with = Map.of();

    /** All of its routes. */
    @JsonProperty
    List<String> routes = List.of("success", "failure");

    /** A step that prepares its input and is not timed, with a list of the {@code routes} that lead on. */
    @JsonProperty
    Map<String, Object> before = Map.of();

    /** Further {@code steps} and {@code services}, for a case that Millrace runs alone. */
    @JsonProperty
    Map<String, Map<String, Object>> beside = Map.of();

    /** Whether it takes no FlowFiles. */
    @JsonProperty
    boolean source;

    @JsonProperty
    Format input = Format.LOG;

    @JsonProperty
    Fixture stage = Fixture.NOTHING;

    /** How many small FlowFiles it gets. */
    @JsonProperty
    int small = 20_000;

    /** How many large ones; none if the size of the content is nothing to it. */
    @JsonProperty
    int large = 2;

    /** How many records a large one has. */
    @JsonProperty
    int records = 160_000;

    @JsonProperty
    Peer nifi = Peer.STATELESS;

    /** Whether it waits for the disk, which NiFi does not. */
    @JsonProperty
    boolean syncs;

    /** Why it must have all of a FlowFile in memory, if it must. */
    @JsonProperty
    @Nullable
    String holds;

    String type() {
        return requireNonNullElse(type, name.split(" ", 2)[0]);
    }
}
