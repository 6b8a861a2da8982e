package dev.millrace.processors.file;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.stores.files.PathText;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A setting that names a file or folder. The flow's author may write {@code ..} in it; an attribute may not. */
public record PathSetting(String property, Expression<String> expression) {
    /** @throws BadDataException if the value is no path, or an attribute makes it climb */
    public Path evaluate(FlowFile file) {
        String text = PathText.of(property, expression, file);
        try {
            return Path.of(text).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new BadDataException("%s is not a valid path: %s.".formatted(property, e.getReason()), e);
        }
    }
}
