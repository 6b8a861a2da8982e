package dev.millrace.broker.registry;

/**
 * One schema in the history of a subject.
 *
 * @param deleted whether it is deleted softly: hidden from lists and checks, but still found by its id
 */
record Version(String subject, int number, int id, Definition definition, boolean deleted) {
    Version softlyDeleted() {
        return new Version(subject, number, id, definition, true);
    }
}
