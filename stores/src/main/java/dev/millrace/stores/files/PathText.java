package dev.millrace.stores.files;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Objects;

/** Paths as text, with {@code /} between their parts, and what attributes may bring into them. */
public final class PathText {
    private PathText() {}

    /**
     * The value of a setting that names a file or folder. The flow's author may write {@code ..} in it; an attribute may not.
     *
     * @throws BadDataException if it is empty, or an attribute makes it climb
     */
    public static String of(String property, Expression<String> expression, FlowFile file) {
        String text = expression.evaluate(file);
        if (text.isBlank()) {
            throw new BadDataException("%s is empty: %s gave nothing. Set the attributes that it uses."
                    .formatted(property, expression.text()));
        }
        int climbs = climbs(text);
        if (climbs > 0 && expression.constant().isEmpty() && climbs > authorsClimbs(expression, file)) {
            throw new BadDataException(
                    property + " would be \"" + text
                            + "\", where an attribute brings in \"..\", which could lead anywhere. Remove it from the attribute.");
        }
        return text;
    }

    /**
     * The FlowFile's {@code filename}. Backslashes are refused too, since the server may be Windows.
     *
     * @throws BadDataException unless it is a plain name
     */
    public static String filename(FlowFile file, String folderProperty) {
        String name = Objects.requireNonNullElse(file.attribute(FlowFile.FILENAME), "");
        if (isPlain(name)) return name;
        throw new BadDataException(
                "The filename attribute is \"%s\", which is not the plain name of a file. Put any folders in the %s property."
                        .formatted(name, folderProperty));
    }

    /** Counts the {@code ..} in a path, with either kind of slash. */
    public static int climbs(String path) {
        return path.contains("..") ? Collections.frequency(Arrays.asList(path.split("[/\\\\]")), "..") : 0;
    }

    public static String join(String folder, String name) {
        return folder.endsWith("/") ? folder + name : folder + "/" + name;
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** All before the last slash: so nothing, for a file in the root. */
    public static String folder(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** Without the slashes at its end, unless it is the root. */
    public static String trimmed(String folder) {
        int end = folder.length();
        while (end > 1 && folder.charAt(end - 1) == '/') end--;
        return folder.substring(0, end);
    }

    private static boolean isPlain(String name) {
        return !name.isEmpty()
                && !name.equals(".")
                && !name.equals("..")
                && name.chars().noneMatch(c -> c == '/' || c == '\\' || c == 0);
    }

    /** Those that remain both with no attributes, and with the dots taken out of this FlowFile's. */
    private static int authorsClimbs(Expression<String> expression, FlowFile file) {
        var masked = new HashMap<String, String>();
        file.attributes().forEach((name, value) -> masked.put(name, value.replace("..", "__")));
        int withMasked = climbs(expression.evaluate(file.with(masked)));
        try {
            return Math.min(withMasked, climbs(expression.evaluate()));
        } catch (BadDataException needsAttributes) {
            return withMasked;
        }
    }
}
