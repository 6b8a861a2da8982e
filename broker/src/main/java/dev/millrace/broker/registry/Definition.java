package dev.millrace.broker.registry;

import java.util.List;
import org.apache.avro.Schema;

/**
 * A schema, whatever its subjects.
 *
 * @param text on one line, without the types that it refers to
 * @param avro with the types that it refers to
 */
record Definition(String text, List<Reference> references, Schema avro) {
    /** A type that is defined by a version of another subject. */
    record Reference(String name, String subject, int version) {
        boolean leadsTo(Version target) {
            return subject.equals(target.subject()) && version == target.number();
        }
    }

    /** Avro's own equality would overlook comments and aliases, and so make no new version for them. */
    boolean isSameAs(Definition other) {
        return text.equals(other.text) && references.equals(other.references);
    }
}
