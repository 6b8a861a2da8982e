package dev.millrace.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.millrace.api.setting.Choice;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** How pages are compressed. These call the libraries directly, because parquet-java's own codecs need Hadoop. */
public enum Compression {
    /** No compression. */
    @Choice("UNCOMPRESSED")
    UNCOMPRESSED,
    /** Quick, and known to every reader. */
    @Choice("SNAPPY")
    SNAPPY,
    /** Small but slow, and known to every reader. */
    @Choice("GZIP")
    GZIP,
    /** Cannot be written. */
    @Choice("LZO")
    LZO,
    /** Cannot be written. */
    @Choice("BROTLI")
    BROTLI,
    /** LZ4 in Hadoop's framing, which Parquet has deprecated in favour of LZ4_RAW. */
    @Choice("LZ4")
    LZ4,
    /** Small and quick. */
    @Choice("ZSTD")
    ZSTD,
    /** The quickest to read. */
    @Choice("LZ4_RAW")
    LZ4_RAW;

    BytesInputCompressor compressor() {
        return new BytesInputCompressor() {
            @Override
            public BytesInput compress(BytesInput page) throws IOException {
                if (Compression.this == UNCOMPRESSED) return page;
                var plain = new ByteArrayOutputStream(Math.toIntExact(page.size()));
                page.writeAllTo(plain);
                return BytesInput.from(pack(plain.toByteArray()));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.valueOf(name());
            }

            @Override
            public void release() {
                // Nothing is kept between pages.
            }
        };
    }

    private byte[] pack(byte[] plain) throws IOException {
        return switch (this) {
            case UNCOMPRESSED -> plain;
            case SNAPPY -> Snappy.compress(plain);
            case ZSTD -> Zstd.compress(plain);
            case GZIP, LZ4 -> {
                var packed = new ByteArrayOutputStream();
                try (OutputStream out = this == GZIP
                        ? new GZIPOutputStream(packed)
                        : new Lz4HadoopStreams().createOutputStream(packed)) {
                    out.write(plain);
                }
                yield packed.toByteArray();
            }
            case LZ4_RAW -> {
                var lz4 = new Lz4Compressor();
                var packed = new byte[lz4.maxCompressedLength(plain.length)];
                yield Arrays.copyOf(packed, lz4.compress(plain, 0, plain.length, packed, 0, packed.length));
            }
            case LZO, BROTLI -> throw new IllegalStateException("The writer refuses " + this);
        };
    }

    /** @throws IOException if the bytes do not expand to that size */
    byte[] unpack(byte[] packed, int size) throws IOException {
        if (size == 0) return new byte[0];
        var in = new ByteArrayInputStream(packed);
        byte[] plain = switch (this) {
            case UNCOMPRESSED -> packed;
            case SNAPPY -> {
                requireSize(Snappy.uncompressedLength(packed), size);
                yield Snappy.uncompress(packed);
            }
            case GZIP -> drain(new GZIPInputStream(in), size);
            case ZSTD -> drain(new ZstdInputStreamNoFinalizer(in), size);
            case BROTLI -> drain(new BrotliInputStream(in), size);
            case LZO -> drain(new LzoHadoopStreams().createInputStream(in), size);
            case LZ4 -> drain(new Lz4HadoopStreams().createInputStream(in), size);
            case LZ4_RAW -> {
                var block = new byte[size];
                requireSize(new Lz4Decompressor().decompress(packed, 0, packed.length, block, 0, size), size);
                yield block;
            }
        };
        requireSize(plain.length, size);
        return plain;
    }

    private static byte[] drain(InputStream in, int size) throws IOException {
        try (in) {
            var plain = new byte[size];
            // Reading to the end makes the stream verify its checksum.
            requireSize(in.readNBytes(plain, 0, size) + (in.read() < 0 ? 0 : 1), size);
            return plain;
        }
    }

    private static void requireSize(int found, int declared) throws IOException {
        if (found != declared)
            throw new IOException("a page does not expand to the " + declared + " bytes that its header gives");
    }
}
