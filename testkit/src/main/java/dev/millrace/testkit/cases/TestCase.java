package dev.millrace.testkit.cases;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.read.FlowBytes;
import dev.millrace.flow.yaml.Yaml;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One case as it was written, with what it takes over from the top of its file. */
record TestCase(Path path, Yaml file, Yaml node) {
    private static final List<String> SHARED_KEYS =
            List.of("parameters", "clock", "lookups", "replace", "real", "allow");
    private static final List<String> STAGE_KEYS = List.of("send", "advance", "flush", "expect");
    private static final List<String> CASE_KEYS = joined(joined(STAGE_KEYS, List.of("then")), SHARED_KEYS);

    static final List<String> FILE_KEYS = joined(List.of("flow", "cases"), SHARED_KEYS);

    TestCase {
        node.allow(CASE_KEYS);
        for (Yaml stage : node.get("then").items()) stage.allow(STAGE_KEYS);
    }

    List<Yaml> stages() {
        return joined(List.of(node), node.get("then").items());
    }

    /** The entries of a map. The case's own hide those of the file. */
    Collection<Yaml> entries(String key) {
        var entries = new LinkedHashMap<>(file.get(key).fields());
        entries.putAll(node.get(key).fields());
        return entries.values();
    }

    List<Yaml> items(String key) {
        return joined(file.get(key).items(), node.get(key).items());
    }

    Flow withParameters(Flow flow) {
        Flow changed = flow;
        for (Yaml parameter : entries("parameters")) {
            String value = parameter.isMap()
                    ? resolve(parameter.allow(List.of("path")).get("path"))
                            .toAbsolutePath()
                            .toString()
                    : parameter.text("");
            try {
                changed = changed.withParameters(Map.of(parameter.key(), value));
            } catch (IllegalArgumentException unknown) {
                throw parameter.unreadable(String.valueOf(unknown.getMessage()));
            }
        }
        return changed;
    }

    Instant start() {
        Yaml clock = (node.has("clock") ? node : file).get("clock");
        if (clock.isEmpty()) return Instant.now().truncatedTo(ChronoUnit.MILLIS);
        try {
            return ZonedDateTime.parse(clock.requiredText()).toInstant();
        } catch (DateTimeException e) {
            throw clock.unreadable(
                    "\"clock\" takes a time with its zone, such as 2026-03-01T09:00:00Z or 2026-03-01T09:00:00+01:00.");
        }
    }

    Path resolve(Yaml name) {
        return path.resolveSibling(name.requiredText());
    }

    byte[] read(Yaml name) {
        Path named = resolve(name);
        if (!Files.isRegularFile(named))
            throw name.unreadable("there is no file " + named + ". Names are relative to the test file.");
        return FlowBytes.read(named, name.location());
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
