package dev.millrace.processors.content;

import dev.millrace.api.setting.Choice;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats of CompressContent. */
public enum Compression {
    /** The format that the {@code mime.type} attribute names. Content of any other type passes unchanged. */
    @Choice("use mime.type attribute")
    BY_MIME_TYPE("", ""),
    /** {@code .gz} */
    @Choice("gzip")
    GZIP(".gz", "application/gzip"),
    /** {@code .zlib}: deflate in a zlib wrapper. As in NiFi, compressing labels it {@code application/gzip}. */
    @Choice("deflate")
    DEFLATE(".zlib", "application/gzip"),
    /** {@code .bz2} */
    @Choice("bzip2")
    BZIP2(".bz2", "application/x-bzip2"),
    /** {@code .xz} */
    @Choice("xz-lzma2")
    XZ(".xz", "application/x-xz"),
    /** {@code .lzma} */
    @Choice("lzma")
    LZMA(".lzma", "application/x-lzma"),
    /** {@code .snappy}: the stream format of snappy-java. It has no checksum. */
    @Choice("snappy")
    SNAPPY(".snappy", "application/x-snappy"),
    /** {@code .snappy}: Hadoop's blocks, for compressing only. */
    @Choice("snappy-hadoop")
    SNAPPY_HADOOP(".snappy", "application/x-snappy-hadoop"),
    /** {@code .sz} */
    @Choice("snappy framed")
    SNAPPY_FRAMED(".sz", "application/x-snappy-framed"),
    /** {@code .lz4} */
    @Choice("lz4-framed")
    LZ4(".lz4", "application/x-lz4-framed"),
    /** {@code .zst} */
    @Choice("zstd")
    ZSTD(".zst", "application/zstd"),
    /** {@code .br} */
    @Choice("brotli")
    BROTLI(".br", "application/x-brotli");

    private final String extension;
    private final String mimeType;

    Compression(String extension, String mimeType) {
        this.extension = extension;
        this.mimeType = mimeType;
    }

    static @Nullable Compression ofMimeType(String mimeType) {
        return switch (mimeType) {
            case "application/gzip", "application/x-gzip" -> GZIP;
            case "application/deflate", "application/x-deflate" -> DEFLATE;
            case "application/bzip2" -> BZIP2;
            default ->
                Stream.of(values())
                        .filter(format -> format != BY_MIME_TYPE && format.mimeType.equals(mimeType))
                        .findFirst()
                        .orElse(null);
        };
    }

    String extension() {
        return extension;
    }

    String mimeType() {
        return mimeType;
    }

    String withoutExtension(String filename) {
        int stem = filename.length() - extension.length();
        return filename.regionMatches(true, stem, extension, 0, extension.length())
                ? filename.substring(0, stem)
                : filename;
    }

    /** Its name in messages. */
    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
