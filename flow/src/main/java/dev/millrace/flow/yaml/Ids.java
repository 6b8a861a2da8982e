package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.ServiceSpec;
import java.util.regex.Pattern;

/**
 * How ids follow from keys in one group. An id is a path, such as {@code Enrich/Look up}, so it is unique in the flow
 * and changes only with the keys on that path. A written id stands in for the key, unless it is a UUID or starts with
 * "/", which makes it the whole id.
 */
record Ids(String prefix) {
    static final String ROOT_ID = "root";
    static final Ids ROOT = new Ids("");

    private static final Pattern UUID_SHAPE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    static Ids inside(String ownerId) {
        return new Ids(ownerId + "/");
    }

    static boolean isUuid(String id) {
        return id.length() == 36 && UUID_SHAPE.matcher(id).matches();
    }

    /** Apart from the steps, whose names they may share; and never a name, which would hide an inner service of that name. */
    Ids services() {
        return new Ids(prefix + "services/");
    }

    Ids labels() {
        return new Ids(prefix + "labels/");
    }

    /** Those of an element of this kind. */
    Ids of(Element element) {
        return element instanceof ServiceSpec ? services() : element instanceof Label ? labels() : this;
    }

    String ofKey(String key) {
        return prefix + key;
    }

    String ofConnection(String fromId, String toId) {
        return prefix + write(fromId) + " -> " + write(toId);
    }

    String read(String written) {
        if (written.startsWith("/")) return written.substring(1);
        return isUuid(written) ? written : prefix + written;
    }

    String write(String id) {
        String local = id.startsWith(prefix) ? id.substring(prefix.length()) : id;
        return read(local).equals(id) ? local : "/" + id;
    }
}
