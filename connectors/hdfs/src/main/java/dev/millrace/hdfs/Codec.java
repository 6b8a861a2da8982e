package dev.millrace.hdfs;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.SettingException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Hadoop's formats of compressed files. */
public enum Codec {
    /** None. */
    @Choice("NONE")
    NONE(""),
    /** zlib, in files that end in {@code .deflate}. */
    @Choice("DEFAULT")
    DEFAULT(".deflate"),
    /** bzip2, in files that end in {@code .bz2}. */
    @Choice("BZIP")
    BZIP(".bz2"),
    /** gzip, in files that end in {@code .gz}. */
    @Choice("GZIP")
    GZIP(".gz"),
    /** LZ4 in Hadoop's own blocks, in files that end in {@code .lz4}. */
    @Choice("LZ4")
    LZ4(".lz4"),
    /** Refused: it needs a native library that Hadoop does not have. */
    @Choice("LZO")
    LZO(".lzo"),
    /** Snappy in Hadoop's own blocks, in files that end in {@code .snappy}. */
    @Choice("SNAPPY")
    SNAPPY(".snappy"),
    /** In reading, whichever the file's name ends in. In writing, none. */
    @Choice("AUTOMATIC")
    AUTOMATIC("");

    static final String PROPERTY = "Compression Codec";
    static final String KEY_IN_NIFI_2_3 = "Compression codec";

    final String extension;

    Codec(String extension) {
        this.extension = extension;
    }

    void check() {
        if (this == LZO)
            throw new SettingException(PROPERTY, "LZO is not supported. Choose another codec, such as LZ4.");
    }

    Codec forReading(String name) {
        if (this != AUTOMATIC) return this;
        return Stream.of(values())
                .filter(codec -> codec.compresses() && codec != LZO && name.endsWith(codec.extension))
                .findFirst()
                .orElse(NONE);
    }

    boolean compresses() {
        return !extension.isEmpty();
    }

    /** Hadoop's own readers of bzip2, LZ4 and Snappy end without a word where a file is damaged. */
    InputStream decompressing(InputStream in, Configuration configuration) throws IOException {
        return switch (this) {
            case BZIP -> new BZip2CompressorInputStream(new BufferedInputStream(in), true);
            case LZ4, SNAPPY -> new BlockStream(in, this);
            default -> in(configuration).createInputStream(in);
        };
    }

    CompressionCodec in(Configuration configuration) {
        return Cluster.inHadoop(() ->
                new CompressionCodecFactory(configuration).getCodec(new org.apache.hadoop.fs.Path("file" + extension)));
    }
}
