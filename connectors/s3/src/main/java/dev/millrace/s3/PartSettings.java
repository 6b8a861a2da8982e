package dev.millrace.s3;

import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.time.Duration;

/**
 * When and how an object is written in parts.
 *
 * @param threshold A larger object is written in parts, so that a broken connection repeats only one. From 5 MB to 5 GB.
 * @param size The size of each part, from 5 MB to 5 GB. It is raised where 10,000 parts would not be enough.
 * @param sweepInterval How often a bucket that is written to is searched for uploads that were never finished.
 * @param maxAge Such uploads are aborted at this age, whoever began them.
 */
@NoEffect(
        value = {"Temporary Directory Multipart State", "s3-temporary-directory-multipart"},
        because = "Unfinished uploads are noted in the data folder.")
public record PartSettings(
        @Property(THRESHOLD) @Default("5 GB") DataSize threshold,
        @Property(SIZE) @Default("5 GB") DataSize size,

        @Property("Multipart Upload AgeOff Interval") @Default("60 min")
        Duration sweepInterval,

        @Property("Multipart Upload Max Age Threshold") @Default("7 days")
        Duration maxAge) {
    private static final String THRESHOLD = "Multipart Threshold";
    private static final String SIZE = "Multipart Part Size";
    private static final long SMALLEST = 5L << 20;
    private static final long LARGEST = 5L << 30;
    private static final int MOST_PARTS = 10_000;

    public PartSettings {
        check(THRESHOLD, threshold);
        check(SIZE, size);
    }

    long partSize(long objectSize) {
        return Math.max(size.bytes(), Math.ceilDiv(objectSize, MOST_PARTS));
    }

    private static void check(String property, DataSize given) {
        if (given.bytes() < SMALLEST || given.bytes() > LARGEST)
            throw new SettingException(property, given + " is outside S3's limits. Give a size from 5 MB to 5 GB.");
    }
}
