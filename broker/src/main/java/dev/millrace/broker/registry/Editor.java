package dev.millrace.broker.registry;

import dev.millrace.broker.registry.Refusal.Code;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Checks changes, and makes them by way of the log. Use it from one thread at a time. */
final class Editor {
    private static final int MAX_SUBJECT_LENGTH = 1000;

    private final Subjects subjects;
    private final Log log;
    private final Queue<byte[]> unapplied = new ArrayDeque<>();

    Editor(Subjects subjects, Log log) {
        this.subjects = subjects;
        this.log = log;
    }

    /** An entry that cannot be understood stays in the way, so that no change is built on half of the truth. */
    void catchUp() throws IOException {
        unapplied.addAll(log.unread());
        for (; !unapplied.isEmpty(); unapplied.remove()) subjects.apply(Change.decode(unapplied.element()));
    }

    Version register(String subject, Definition definition) throws IOException {
        checkName(subject);
        Optional<Version> known = subjects.lookUp(subject, definition, false);
        if (known.isPresent()) return known.get();
        Compatibility level = subjects.level(subject);
        List<String> objections = level.objections(definition.avro(), subjects.history(subject, false));
        if (!objections.isEmpty()) {
            throw new Refusal(
                    Code.INCOMPATIBLE,
                    "The schema is incompatible with the subject '%s', which demands %s. %s"
                            .formatted(subject, level, String.join(" ", objections)));
        }
        List<Version> history = subjects.history(subject, true);
        int number = history.isEmpty() ? 1 : history.getLast().number() + 1;
        make(new Change.Add(subject, number, subjects.idFor(definition), definition.text(), definition.references()));
        return subjects.lookUp(subject, definition, false)
                .orElseThrow(() -> new IOException("Another change came first. Try again."));
    }

    /** Returns the numbers of its versions. */
    List<Integer> deleteSubject(String subject, boolean permanent) throws IOException {
        List<Version> all = subjects.versions(subject, true);
        List<Version> live = subjects.history(subject, false);
        if (permanent && !live.isEmpty())
            throw new Refusal(
                    Code.SUBJECT_NOT_SOFT_DELETED,
                    "Subject '" + subject + "' must be deleted softly before it is deleted for good.");
        if (!permanent && live.isEmpty())
            throw new Refusal(
                    Code.SUBJECT_SOFT_DELETED,
                    "Subject '" + subject + "' is deleted softly. Add permanent=true to delete it for good.");
        return delete(subject, permanent ? all : live, permanent);
    }

    int deleteVersion(String subject, String number, boolean permanent) throws IOException {
        Version version = subjects.version(subject, number, permanent || !Subjects.isLatest(number));
        String which = "Version " + version.number() + " of '" + subject + "'";
        if (permanent && !version.deleted())
            throw new Refusal(
                    Code.VERSION_NOT_SOFT_DELETED, which + " must be deleted softly before it is deleted for good.");
        if (!permanent && version.deleted())
            throw new Refusal(
                    Code.VERSION_SOFT_DELETED, which + " is deleted softly. Add permanent=true to delete it for good.");
        return delete(subject, List.of(version), permanent).getFirst();
    }

    void configure(String subject, @Nullable Compatibility level) throws IOException {
        make(new Change.Configure(subject, level));
    }

    private List<Integer> delete(String subject, List<Version> versions, boolean permanent) throws IOException {
        for (Version version : versions) {
            for (Version user : subjects.referringTo(version, permanent)) {
                if (versions.contains(user)) continue;
                throw new Refusal(
                        Code.REFERENCED,
                        "Version %d of '%s' refers to version %d of '%s'. Delete that first."
                                .formatted(user.number(), user.subject(), version.number(), subject));
            }
        }
        List<Integer> numbers = versions.stream().map(Version::number).toList();
        make(new Change.Delete(subject, numbers, permanent));
        return numbers;
    }

    private void make(Change change) throws IOException {
        log.append(change.encode());
        catchUp();
    }

    private static void checkName(String subject) {
        if (subject.length() > MAX_SUBJECT_LENGTH || subject.chars().anyMatch(Character::isISOControl))
            throw new Refusal(
                    Code.INVALID_SUBJECT,
                    "A subject has at most " + MAX_SUBJECT_LENGTH + " characters, and no control character.");
    }
}
