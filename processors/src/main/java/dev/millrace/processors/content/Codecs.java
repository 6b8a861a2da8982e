package dev.millrace.processors.content;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.BrotliInputStream;
import com.aayushatharva.brotli4j.encoder.BrotliOutputStream;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.OutageException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.LZMAOutputStream;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;
import org.xerial.snappy.SnappyFramedInputStream;
import org.xerial.snappy.SnappyFramedOutputStream;
import org.xerial.snappy.SnappyHadoopCompatibleOutputStream;
import org.xerial.snappy.SnappyOutputStream;

/** Runs content through a format's library. Each library sits behind a class of its own, loaded on first use. */
final class Codecs {
    private static final int BUFFER = 64 << 10;

    /** A size that the data claims is believed up to this many times the compressed size. */
    private static final int LIKELY_RATIO = 32;

    private Codecs() {}

    private interface Codec {
        InputStream reader(InputStream in) throws IOException;

        OutputStream writer(OutputStream out, int level, long size) throws IOException;
    }

    private static Codec codec(Compression format) {
        return switch (format) {
            case GZIP -> new Gzip();
            case DEFLATE -> new Deflate();
            case BZIP2 -> new Bzip2();
            case XZ, LZMA -> new Lzma(format);
            case SNAPPY, SNAPPY_HADOOP, SNAPPY_FRAMED -> new Snappy(format);
            case LZ4 -> new Lz4();
            case ZSTD -> new Zstd();
            case BROTLI -> new Brotli();
            case BY_MIME_TYPE -> throw new IllegalArgumentException("not a format: " + format);
        };
    }

    static Content compress(Compression format, int level, Content plain, Contents contents) throws IOException {
        ContentWriter target = contents.newContent(plain.size() / 4);
        try (OutputStream out = codec(format).writer(target, level, plain.size())) {
            plain.writeTo(out);
        }
        return target.finish();
    }

    static Content decompress(Compression format, Content packed, Contents contents) throws IOException {
        if (packed.size() == 0) {
            throw new BadDataException(
                    "The content is empty, so it is not " + format.title() + " data. Check its source.");
        }
        ContentWriter target = contents.newContent(expectedSize(format, packed));
        try (InputStream source = packed.open();
                InputStream in = codec(format).reader(source)) {
            target.readFrom(in);
            if (source.read() >= 0) throw trailingBytes();
        } catch (OutageException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The libraries answer damaged input with all kinds of exceptions.
            String found = e instanceof EOFException
                    ? "it ends too soon"
                    : Objects.requireNonNullElse(e.getMessage(), "it is damaged");
            throw new BadDataException(
                    "The content is not valid %s data: %s. Check that it is whole, and that the Compression Format is right."
                            .formatted(format.title(), found),
                    e);
        }
        return target.finish();
    }

    /** Gzip ends with the plain size, though only of its last member, modulo 4 GB, and if nothing is cut off. */
    private static long expectedSize(Compression format, Content packed) throws IOException {
        long size = packed.size();
        if (format != Compression.GZIP || size < Integer.BYTES) return 0;
        byte[] trailer =
                packed.slice(size - Integer.BYTES, Integer.BYTES).bytes().toArray();
        int claimed = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
        return Math.min(Integer.toUnsignedLong(claimed), size * LIKELY_RATIO);
    }

    private static IOException trailingBytes() {
        return new IOException("other bytes follow its end");
    }

    private static final class Gzip implements Codec {
        @Override
        public InputStream reader(InputStream in) {
            return new GzipMembers(in, BUFFER);
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            return new GZIPOutputStream(out, (int) Math.clamp(size, 512, BUFFER)) {
                {
                    def.setLevel(level);
                }
            };
        }
    }

    private static final class Deflate implements Codec {
        @Override
        public InputStream reader(InputStream in) {
            return new InflaterInputStream(in, new Inflater(), BUFFER) {
                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    int count = super.read(bytes, offset, length);
                    if (count < 0 && inf.needsDictionary()) throw new IOException("it needs a preset dictionary");
                    if (count < 0 && inf.getRemaining() > 0) throw trailingBytes();
                    return count;
                }

                @Override
                public void close() {
                    inf.end();
                }
            };
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) {
            return new DeflaterOutputStream(out) {
                {
                    def.setLevel(level);
                    buf = new byte[(int) Math.clamp(size, 512, BUFFER)];
                }
            };
        }
    }

    private static final class Bzip2 implements Codec {
        @Override
        public InputStream reader(InputStream in) throws IOException {
            return new BZip2CompressorInputStream(in, true);
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            return new BZip2CompressorOutputStream(out, BZip2CompressorOutputStream.chooseBlockSize(Math.max(size, 1)));
        }
    }

    private record Lzma(Compression format) implements Codec {
        /** In KB. The data says how large a dictionary it needs, and may say gigabytes. */
        private static int memoryLimit() {
            return (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 4 / 1024);
        }

        @Override
        public InputStream reader(InputStream in) throws IOException {
            return format == Compression.XZ
                    ? new XZInputStream(in, memoryLimit())
                    : new LZMAInputStream(in, memoryLimit());
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            var options = new LZMA2Options(format == Compression.XZ ? level : LZMA2Options.PRESET_DEFAULT);
            while (options.getDictSize() / 2 >= Math.max(size, LZMA2Options.DICT_SIZE_MIN)
                    || options.getEncoderMemoryUsage() > memoryLimit()) {
                options.setDictSize(options.getDictSize() / 2);
            }
            return format == Compression.XZ ? new XZOutputStream(out, options) : new LZMAOutputStream(out, options, -1);
        }
    }

    private record Snappy(Compression format) implements Codec {
        @Override
        public InputStream reader(InputStream in) throws IOException {
            return format == Compression.SNAPPY ? new SnappyChunks(in) : new SnappyFramedInputStream(in);
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            if (format == Compression.SNAPPY) return new SnappyOutputStream(out);
            if (format == Compression.SNAPPY_HADOOP) return new SnappyHadoopCompatibleOutputStream(out);
            return new SnappyFramedOutputStream(out);
        }
    }

    /** Commons Compress reads every kind of frame, but writes very slowly; lz4-java is the other way round. */
    private static final class Lz4 implements Codec {
        @Override
        public InputStream reader(InputStream in) throws IOException {
            return new FramedLZ4CompressorInputStream(in, true);
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            return new LZ4FrameOutputStream(
                    out,
                    LZ4FrameOutputStream.BLOCKSIZE.SIZE_256KB,
                    LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
                    LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
        }
    }

    private static final class Zstd implements Codec {
        @Override
        public InputStream reader(InputStream in) throws IOException {
            return new ZstdInputStreamNoFinalizer(in);
        }

        /** Zstandard's levels go about twice as high. */
        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            return new ZstdOutputStreamNoFinalizer(out, level * 2).setChecksum(true);
        }
    }

    private static final class Brotli implements Codec {
        Brotli() {
            Brotli4jLoader.ensureAvailability();
        }

        @Override
        public InputStream reader(InputStream in) throws IOException {
            return new BrotliInputStream(in, BUFFER);
        }

        @Override
        public OutputStream writer(OutputStream out, int level, long size) throws IOException {
            return new BrotliOutputStream(out, new Encoder.Parameters().setQuality(level), BUFFER);
        }
    }
}
