package dev.millrace.server.registry;

import dev.millrace.flow.model.Group;
import dev.millrace.server.http.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One version of a flow in the registry, written {@code bucket/flow/version}. */
record Coordinates(String bucket, String flow, int version) {
    static final String SUFFIX = ".yaml";

    /** Safe as a folder or a file wherever the repository is checked out. */
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}]([\\p{L}\\p{N} ._-]{0,78}[\\p{L}\\p{N}])?");

    /** Empty if the group is not under version control, or names no numbered version. */
    static Optional<Coordinates> of(Group group) {
        String[] parts = group.options().text(Group.REGISTRY_FLOW).split("/", -1);
        if (parts.length != 3 || !parts[2].matches("\\d{1,9}")) return Optional.empty();
        return Optional.of(new Coordinates(parts[0], parts[1], Integer.parseInt(parts[2])));
    }

    static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** Of the flow's file in the repository. */
    static String path(String bucket, String flow) {
        for (String name : List.of(bucket, flow)) {
            if (!isName(name))
                throw Refusal.badRequest(
                        "\"" + name
                                + "\" cannot name a bucket or a flow. Use up to 80 letters and digits, with spaces, dots, hyphens or underscores between them.");
        }
        return bucket + "/" + flow + SUFFIX;
    }

    Coordinates at(int other) {
        return new Coordinates(bucket, flow, other);
    }

    String name() {
        return bucket + "/" + flow;
    }

    @Override
    public String toString() {
        return name() + "/" + version;
    }
}
