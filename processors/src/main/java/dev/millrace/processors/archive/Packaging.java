package dev.millrace.processors.archive;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Choice;
import dev.millrace.records.packaging.FlowFileStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A format that holds several files. */
public enum Packaging {
    /** Goes by {@code mime.type}. A FlowFile of any other type goes to {@code success} as it is. */
    @Choice("use mime.type attribute")
    BY_MIME_TYPE("package"),
    /** A tar archive, not compressed. */
    @Choice("tar")
    TAR("tar archive"),
    /** A ZIP archive. */
    @Choice("zip")
    ZIP("ZIP archive"),
    /** FlowFiles with their attributes, as MergeContent and NiFi pack them. */
    @Choice("flowfile-stream-v3")
    STREAM_V3("FlowFile package of version 3"),
    /** The same, in an older form. */
    @Choice("flowfile-stream-v2")
    STREAM_V2("FlowFile package of version 2"),
    /** The same, in the oldest form. */
    @Choice("flowfile-tar-v1")
    TAR_V1("FlowFile package of version 1");

    private final String title;

    Packaging(String title) {
        this.title = title;
    }

    /** Null for a type that is none of these. */
    static @Nullable Packaging ofMimeType(String mimeType) {
        return switch (mimeType.toLowerCase(Locale.ROOT).split(";", 2)[0].strip()) {
            case "application/x-tar", "application/tar", "application/x-gtar", "application/x-ustar" -> TAR;
            case "application/zip" -> ZIP;
            case FlowFileStream.V3_MIME_TYPE -> STREAM_V3;
            case "application/flowfile-v2" -> STREAM_V2;
            case "application/flowfile-v1" -> TAR_V1;
            default -> null;
        };
    }

    /** @throws BadDataException if the content is damaged, or in another format */
    void unpack(Unpacking unpacking, UnpackContent.Settings settings) {
        try {
            switch (this) {
                case TAR -> TarUnpacker.unpack(unpacking);
                case ZIP -> new ZipUnpacker(unpacking, settings).unpack();
                case STREAM_V3 -> FlowFileUnpacker.unpackStream(unpacking, FlowFileStream::version3);
                case STREAM_V2 -> FlowFileUnpacker.unpackStream(unpacking, FlowFileStream::version2);
                case TAR_V1 -> FlowFileUnpacker.unpackTar(unpacking);
                case BY_MIME_TYPE -> throw new IllegalStateException("not a format: " + this);
            }
        } catch (OutageException | BadDataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new BadDataException(
                    "The content is not a valid %s: %s. Check that it is whole, and that the Packaging Format is right."
                            .formatted(title, fault(e)),
                    e);
        }
    }

    /** The libraries answer damaged input with all kinds of exceptions, often one inside another. */
    private static String fault(Throwable error) {
        if (error instanceof EOFException) return "it ends too soon";
        if (error.getCause() != null) return fault(error.getCause());
        return Objects.requireNonNullElse(error.getMessage(), "it is damaged").replaceFirst("\\.$", "");
    }
}
