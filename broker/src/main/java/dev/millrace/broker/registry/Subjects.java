package dev.millrace.broker.registry;

import dev.millrace.broker.registry.Refusal.Code;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import tools.jackson.databind.json.JsonMapper;

/** What the registry holds. It changes only by {@link #apply}, for a live change and on replay alike. */
final class Subjects {
    /** Stands for all subjects that have no level of their own. */
    static final String GLOBAL = "";

    private final NavigableMap<String, NavigableMap<Integer, Version>> subjects = new TreeMap<>();
    private final Map<String, Compatibility> levels = new HashMap<>();
    private int lastId;

    void apply(Change change) {
        switch (change) {
            case Change.Add add -> add(add);
            case Change.Delete delete -> delete(delete);
            case Change.Configure(String subject, Compatibility level) -> levels.compute(subject, (name, old) -> level);
        }
    }

    /** A change that was given up for lost can turn up after another has taken its numbers. The first wins. */
    private void add(Change.Add add) {
        Definition definition = define(add.schema(), add.references());
        if (add.id() <= lastId
                && all().anyMatch(other ->
                        other.id() == add.id() && !other.definition().isSameAs(definition))) return;
        lastId = Math.max(lastId, add.id());
        subjects.computeIfAbsent(add.subject(), name -> new TreeMap<>())
                .putIfAbsent(add.version(), new Version(add.subject(), add.version(), add.id(), definition, false));
    }

    private void delete(Change.Delete delete) {
        NavigableMap<Integer, Version> versions = subjects.getOrDefault(delete.subject(), new TreeMap<>());
        for (int number : delete.versions())
            versions.computeIfPresent(number, (key, version) -> delete.permanent() ? null : version.softlyDeleted());
        if (versions.isEmpty()) subjects.remove(delete.subject());
        if (versions.values().stream().allMatch(Version::deleted)) levels.remove(delete.subject());
    }

    /** By subject, then oldest first, with those that are deleted softly. */
    Stream<Version> all() {
        return subjects.values().stream().flatMap(versions -> versions.values().stream());
    }

    /** Oldest first; none if there is no such subject. */
    List<Version> history(String subject, boolean withDeleted) {
        return subjects.getOrDefault(subject, Collections.emptyNavigableMap()).values().stream()
                .filter(version -> withDeleted || !version.deleted())
                .toList();
    }

    List<Version> versions(String subject, boolean withDeleted) {
        List<Version> found = history(subject, withDeleted);
        if (found.isEmpty()) throw new Refusal(Code.NO_SUBJECT, "Subject '" + subject + "' not found.");
        return found;
    }

    /** @param number a number, or "latest" */
    Version version(String subject, String number, boolean withDeleted) {
        if (isLatest(number)) return versions(subject, withDeleted).getLast();
        if (!number.matches("[1-9]\\d{0,8}"))
            throw new Refusal(
                    Code.INVALID_VERSION, "'" + number + "' is no version. Give a number from 1 up, or 'latest'.");
        return versions(subject, withDeleted).stream()
                .filter(version -> version.number() == Integer.parseInt(number))
                .findFirst()
                .orElseThrow(() -> new Refusal(Code.NO_VERSION, "Version " + number + " not found."));
    }

    static boolean isLatest(String number) {
        return number.equalsIgnoreCase("latest") || number.equals("-1");
    }

    /** The versions that have the schema of this id: at least one. */
    List<Version> withId(String id) {
        List<Version> found =
                all().filter(version -> String.valueOf(version.id()).equals(id)).toList();
        if (found.isEmpty()) throw new Refusal(Code.NO_SCHEMA, "Schema " + id + " not found.");
        return found;
    }

    Optional<Version> lookUp(String subject, Definition definition, boolean withDeleted) {
        return history(subject, withDeleted).reversed().stream()
                .filter(version -> version.definition().isSameAs(definition))
                .findFirst();
    }

    /** The id that the schema has under any subject, or else one that was never used. */
    int idFor(Definition definition) {
        return all().filter(version -> version.definition().isSameAs(definition))
                .map(Version::id)
                .findFirst()
                .orElse(lastId + 1);
    }

    List<Version> referringTo(Version target, boolean withDeleted) {
        return all().filter(version -> withDeleted || !version.deleted())
                .filter(version ->
                        version.definition().references().stream().anyMatch(reference -> reference.leadsTo(target)))
                .toList();
    }

    Optional<Compatibility> ownLevel(String subject) {
        return Optional.ofNullable(levels.get(subject));
    }

    Compatibility level(String subject) {
        return ownLevel(subject).or(() -> ownLevel(GLOBAL)).orElse(Compatibility.BACKWARD);
    }

    Definition define(String text, List<Definition.Reference> references) {
        List<Schema> known = references.stream()
                .map(reference -> referredTo(reference).definition().avro())
                .toList();
        try {
            // As Confluent's does, it lets pass a default that does not fit its field.
            var parser = new Schema.Parser().setValidateDefaults(false);
            Schema avro = parser.addTypes(known).parse(text);
            // Avro's own print is the same however the keys were ordered, but would write the referred types out.
            return new Definition(
                    references.isEmpty()
                            ? avro.toString()
                            : JsonMapper.shared().readTree(text).toString(),
                    references,
                    avro);
        } catch (RuntimeException e) {
            // Avro's parser throws many kinds: a NullPointerException, for one, if the whole text is an unknown name.
            throw new Refusal(Code.INVALID_SCHEMA, "Invalid schema: " + e.getMessage());
        }
    }

    private Version referredTo(Definition.Reference reference) {
        return history(reference.subject(), true).stream()
                .filter(reference::leadsTo)
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Code.INVALID_SCHEMA,
                        "Invalid schema: it refers to version %d of the subject '%s', which does not exist."
                                .formatted(reference.version(), reference.subject())));
    }
}
