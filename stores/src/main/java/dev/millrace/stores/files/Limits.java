package dev.millrace.stores.files;

import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The ages and sizes of the files to take.
 *
 * @param minAge How long a file must have gone unchanged. Set it where files are written in place.
 * @param maxAge Files that were last changed longer ago are left alone.
 * @param minSize Smaller files are left alone.
 * @param maxSize Larger files are left alone.
 */
public record Limits(
        @Property("Minimum File Age") @Default("0 sec") Duration minAge,
        @Property("Maximum File Age") @Nullable Duration maxAge,
        @Property("Minimum File Size") @Default("0 B") DataSize minSize,
        @Property("Maximum File Size") @Nullable DataSize maxSize) {

    /** Whether the file is wanted, now or once it is old enough. */
    public boolean accept(long size, Instant modified, Instant now) {
        return size >= minSize.bytes()
                && (maxSize == null || size <= maxSize.bytes())
                && (maxAge == null || Duration.between(modified, now).compareTo(maxAge) <= 0);
    }

    /** With no minimum, a file from a machine whose clock runs ahead is old enough too. */
    public boolean isOldEnough(Instant modified, Instant now) {
        return minAge.isZero() || Duration.between(modified, now).compareTo(minAge) >= 0;
    }
}
