package dev.millrace.processors.file;

import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.stores.files.HiddenNames;
import dev.millrace.stores.files.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which files of a folder to take.
 *
 * @param fileFilter A regular expression that a file's whole name must match.
 * @param pathFilter A regular expression that a subfolder's whole path, such as {@code 2026/03}, must match for its
 *     files to be taken. Files in the top folder are always taken.
 * @param recurse Whether to look in subfolders too.
 * @param ignoreHidden Whether to leave hidden files alone: on Unix, those whose names start with a dot.
 */
public record FileSelection(
        @Property("File Filter") @Default("[^\\.].*") Pattern fileFilter,
        @Property("Path Filter") @Nullable Pattern pathFilter,
        @Property("Recurse Subdirectories") @Default("true") boolean recurse,
        @Property("Ignore Hidden Files") @Default("true") boolean ignoreHidden,
        @Include Limits limits) {

    boolean acceptsFolder(Path relative) {
        String path = relative.toString();
        return pathFilter == null || path.isEmpty() || pathFilter.matcher(path).matches();
    }

    boolean acceptsName(Path file) throws IOException {
        String name = file.getFileName().toString();
        return fileFilter.matcher(name).matches()
                && !HiddenNames.isOne(name)
                && !(ignoreHidden && Files.isHidden(file));
    }

    /** Whether the file is wanted, now or once it is old enough. */
    boolean accepts(BasicFileAttributes facts, Instant now) {
        return facts.isRegularFile()
                && limits.accept(facts.size(), facts.lastModifiedTime().toInstant(), now);
    }

    boolean isOldEnough(BasicFileAttributes facts, Instant now) {
        return limits.isOldEnough(facts.lastModifiedTime().toInstant(), now);
    }
}
