package dev.millrace.processors.file;

import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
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
 * @param minAge How long a file must have gone unchanged. Set it where files are written in place.
 * @param maxAge Files that were last changed longer ago are left alone.
 * @param minSize Smaller files are left alone.
 * @param maxSize Larger files are left alone.
 */
public record FileSelection(
        @Property("File Filter") @Default("[^\\.].*") Pattern fileFilter,
        @Property("Path Filter") @Nullable Pattern pathFilter,
        @Property("Recurse Subdirectories") @Default("true") boolean recurse,
        @Property("Ignore Hidden Files") @Default("true") boolean ignoreHidden,
        @Property("Minimum File Age") @Default("0 sec") Duration minAge,
        @Property("Maximum File Age") @Nullable Duration maxAge,
        @Property("Minimum File Size") @Default("0 B") DataSize minSize,
        @Property("Maximum File Size") @Nullable DataSize maxSize) {

    boolean acceptsFolder(Path relative) {
        String path = relative.toString();
        return pathFilter == null || path.isEmpty() || pathFilter.matcher(path).matches();
    }

    boolean acceptsName(Path file) throws IOException {
        String name = file.getFileName().toString();
        return fileFilter.matcher(name).matches()
                && !TemporaryNames.isTemporary(name)
                && !(ignoreHidden && Files.isHidden(file));
    }

    /** Whether the file is wanted, now or once it is old enough. */
    boolean accepts(BasicFileAttributes facts, Instant now) {
        return facts.isRegularFile()
                && facts.size() >= minSize.bytes()
                && (maxSize == null || facts.size() <= maxSize.bytes())
                && (maxAge == null || age(facts, now).compareTo(maxAge) <= 0);
    }

    /** With no minimum, a file from a machine whose clock runs ahead is old enough too. */
    boolean isOldEnough(BasicFileAttributes facts, Instant now) {
        return minAge.isZero() || age(facts, now).compareTo(minAge) >= 0;
    }

    private static Duration age(BasicFileAttributes facts, Instant now) {
        return Duration.between(facts.lastModifiedTime().toInstant(), now);
    }
}
