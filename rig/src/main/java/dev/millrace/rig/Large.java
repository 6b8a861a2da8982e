package dev.millrace.rig;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** The sizes that each store is tried at. System properties lower them for a quick run. */
public final class Large {
    /** More than an int can count, and four times the packed program's heap. */
    public static final long BYTES = Long.getLong("millrace.large.megabytes", 2_049) << 20;

    public static final int ENTRIES = Integer.getInteger("millrace.large.entries", 100_000);

    private Large() {}

    /** Makes a file of about {@link #BYTES} that takes little disk, and in which no two megabytes are alike. */
    public static Path sparseFile(Path path) throws IOException {
        try (var file = new RandomAccessFile(path.toFile(), "rw")) {
            for (long offset = 0; offset < BYTES; offset += 1 << 20) {
                file.seek(offset);
                file.writeLong(offset);
            }
        }
        return path;
    }
}
