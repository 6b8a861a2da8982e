package dev.millrace.records.json;

import dev.millrace.api.setting.Choice;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** How a JSON writer compresses its output. */
public enum Compression {
    /** No compression. */
    @Choice("none")
    NONE(JsonFormat.MIME_TYPE),
    /** gzip, at the Compression Level. */
    @Choice("gzip")
    GZIP("application/gzip"),
    /** bzip2. */
    @Choice("bzip2")
    BZIP2("application/x-bzip2"),
    /** xz. */
    @Choice("xz-lzma2")
    XZ("application/x-xz"),
    /** Snappy, in the stream format of snappy-java. */
    @Choice("snappy")
    SNAPPY("application/x-snappy"),
    /** Snappy, in its standard framing format. */
    @Choice("snappy framed")
    SNAPPY_FRAMED("application/x-snappy-framed"),
    /** Zstandard. */
    @Choice("zstd")
    ZSTD("application/zstd");

    private final String mimeType;

    Compression(String mimeType) {
        this.mimeType = mimeType;
    }

    String mimeType() {
        return mimeType;
    }

    OutputStream compress(OutputStream out, int level) throws IOException {
        return this == NONE ? out : Codecs.compress(this, out, level);
    }

    /** Apart, so that their libraries are loaded only by a flow that compresses. */
    private static final class Codecs {
        static OutputStream compress(Compression format, OutputStream out, int level) throws IOException {
            return switch (format) {
                case NONE -> out;
                case GZIP ->
                    new GZIPOutputStream(out) {
                        {
                            def.setLevel(level);
                        }
                    };
                case BZIP2 -> named(CompressorStreamFactory.BZIP2, out);
                case XZ -> named(CompressorStreamFactory.XZ, out);
                case ZSTD -> named(CompressorStreamFactory.ZSTANDARD, out);
                case SNAPPY -> new SnappyOutputStream(out);
                case SNAPPY_FRAMED -> new SnappyFramedOutputStream(out);
            };
        }

        private static OutputStream named(String name, OutputStream out) throws IOException {
            return CompressorStreamFactory.getSingleton().createCompressorOutputStream(name, out);
        }
    }
}
