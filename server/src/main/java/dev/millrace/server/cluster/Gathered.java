package dev.millrace.server.cluster;

import dev.millrace.server.http.Refusal;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the nodes said to a question, by their ids.
 *
 * @param silent members that did not answer in time
 * @param down nodes that are no members now, and so were not waited for
 */
record Gathered<A>(
        Roster roster,
        SortedMap<String, A> answers,
        SortedMap<String, Refusal> refusals,
        Set<String> silent,
        Set<String> down) {
    Gathered(Roster roster) {
        this(roster, new TreeMap<>(), new TreeMap<>(), new TreeSet<>(), new TreeSet<>());
    }

    /** The names of the nodes whose part is not in the answers. */
    List<String> missing() {
        return Stream.of(refusals.keySet(), silent, down)
                .flatMap(Set::stream)
                .map(roster::nameOf)
                .sorted()
                .toList();
    }

    /** For a question that is at fault itself if no node takes it. */
    Gathered<A> unlessAllRefused() {
        return answers.isEmpty() ? orRefusal() : this;
    }

    /** @throws Refusal if there is no answer */
    A joined(BinaryOperator<A> join) {
        return unlessAllRefused().answers.values().stream()
                .reduce(join)
                .orElseThrow(() -> new Refusal(503, "No answer comes from " + String.join(", ", missing()) + "."));
    }

    Gathered<A> orRefusal() {
        if (!refusals.isEmpty()) throw refusals.firstEntry().getValue();
        return this;
    }

    /** For an order, which counts only if every live node has carried it out. */
    Gathered<A> fromAllMembers() {
        if (silent.isEmpty()) return orRefusal();
        throw new Refusal(
                503,
                "No answer came from " + silent.stream().map(roster::nameOf).collect(Collectors.joining(", "))
                        + ", so this may not have been done there. The other nodes have done it.");
    }
}
