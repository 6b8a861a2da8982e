package dev.millrace.records.avro;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.millrace.api.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;
import org.xerial.snappy.Snappy;

/** Compresses and expands the blocks of a file. Each codec has a class, so that its library is loaded only if used. */
interface Compression {
    Bytes compress(Bytes block) throws IOException;

    /** Throws {@code IOException} if the block is damaged. */
    byte[] expand(byte[] block) throws IOException;

    final class None implements Compression {
        @Override
        public Bytes compress(Bytes block) {
            return block;
        }

        @Override
        public byte[] expand(byte[] block) {
            return block;
        }
    }

    final class Deflate implements Compression {
        @Override
        public Bytes compress(Bytes block) throws IOException {
            var deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
            try {
                var packed = new ByteArrayOutputStream();
                return pack(block, new DeflaterOutputStream(packed, deflater, 8192), packed);
            } finally {
                deflater.end();
            }
        }

        @Override
        public byte[] expand(byte[] block) throws IOException {
            var inflater = new Inflater(true);
            try {
                return unpack(new InflaterInputStream(new ByteArrayInputStream(block), inflater, 8192));
            } finally {
                inflater.end();
            }
        }
    }

    final class SnappyBlocks implements Compression {
        @Override
        public Bytes compress(Bytes block) throws IOException {
            var packed = new byte[Snappy.maxCompressedLength(block.length()) + Integer.BYTES];
            int length = Snappy.compress(block.array(), block.offset(), block.length(), packed, 0);
            ByteBuffer.wrap(packed).putInt(length, checksum(block));
            return new Bytes(packed, 0, length + Integer.BYTES);
        }

        @Override
        public byte[] expand(byte[] block) throws IOException {
            int length = block.length - Integer.BYTES;
            if (length <= 0) throw new IOException("it is too short");
            int expandedLength = Snappy.uncompressedLength(block, 0, length);
            if (expandedLength < 0 || expandedLength > AvroInput.MAX_BYTES) throw AvroInput.tooLarge();
            var expanded = new byte[expandedLength];
            Snappy.uncompress(block, 0, length, expanded, 0);
            if (checksum(Bytes.of(expanded)) != ByteBuffer.wrap(block).getInt(length)) {
                throw new IOException("its checksum is wrong");
            }
            return expanded;
        }
    }

    final class Bzip2 implements Compression {
        @Override
        public Bytes compress(Bytes block) throws IOException {
            var packed = new ByteArrayOutputStream();
            int blockSize = BZip2CompressorOutputStream.chooseBlockSize(block.length());
            return pack(block, new BZip2CompressorOutputStream(packed, blockSize), packed);
        }

        @Override
        public byte[] expand(byte[] block) throws IOException {
            return unpack(new BZip2CompressorInputStream(new ByteArrayInputStream(block)));
        }
    }

    final class Xz implements Compression {
        @Override
        public Bytes compress(Bytes block) throws IOException {
            var options = new LZMA2Options();
            options.setDictSize(Math.clamp(block.length(), LZMA2Options.DICT_SIZE_MIN, options.getDictSize()));
            var packed = new ByteArrayOutputStream();
            return pack(block, new XZOutputStream(packed, options), packed);
        }

        @Override
        public byte[] expand(byte[] block) throws IOException {
            int memoryLimitInKilobytes = AvroInput.MAX_BYTES / 1024;
            return unpack(new XZInputStream(new ByteArrayInputStream(block), memoryLimitInKilobytes));
        }
    }

    final class Zstandard implements Compression {
        @Override
        public Bytes compress(Bytes block) throws IOException {
            var packed = new ByteArrayOutputStream();
            return pack(block, new ZstdOutputStreamNoFinalizer(packed), packed);
        }

        @Override
        public byte[] expand(byte[] block) throws IOException {
            return unpack(new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(block)));
        }
    }

    private static Bytes pack(Bytes block, OutputStream compressor, ByteArrayOutputStream packed) throws IOException {
        try (compressor) {
            block.writeTo(compressor);
        }
        return Bytes.of(packed.toByteArray());
    }

    private static byte[] unpack(InputStream expander) throws IOException {
        try (expander) {
            byte[] expanded = expander.readNBytes(AvroInput.MAX_BYTES);
            if (expander.read() >= 0) throw AvroInput.tooLarge();
            return expanded;
        }
    }

    private static int checksum(Bytes bytes) {
        var crc = new CRC32();
        crc.update(bytes.array(), bytes.offset(), bytes.length());
        return (int) crc.getValue();
    }
}
