package dev.millrace.processors.file;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;

/** A setting that names a file or folder. The flow's author may write {@code ..} in it; an attribute may not. */
public record PathSetting(String property, Expression<String> expression) {
    /** @throws BadDataException if the value is no path, or an attribute makes it climb */
    public Path evaluate(FlowFile file) {
        String text = expression.evaluate(file);
        if (text.isBlank()) {
            throw new BadDataException("%s is empty: %s gave nothing. Set the attributes that it uses."
                    .formatted(property, expression.text()));
        }
        int climbs = climbs(text);
        if (climbs > 0 && expression.constant().isEmpty() && climbs > authorsClimbs(file)) {
            throw new BadDataException(
                    property + " would be \"" + text
                            + "\", where an attribute brings in \"..\", which could lead anywhere. Remove it from the attribute.");
        }
        try {
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new BadDataException("%s is not a valid path: %s.".formatted(property, e.getReason()), e);
        }
    }

    /** Those that remain both with no attributes, and with the dots taken out of this FlowFile's. */
    private int authorsClimbs(FlowFile file) {
        var masked = new HashMap<String, String>();
        file.attributes().forEach((name, value) -> masked.put(name, value.replace("..", "__")));
        int withMasked = climbs(expression.evaluate(file.with(masked)));
        try {
            return Math.min(withMasked, climbs(expression.evaluate()));
        } catch (BadDataException needsAttributes) {
            return withMasked;
        }
    }

    /** Counts the {@code ..} in a path, with either kind of slash. */
    public static int climbs(String path) {
        return path.contains("..") ? Collections.frequency(Arrays.asList(path.split("[/\\\\]")), "..") : 0;
    }
}
