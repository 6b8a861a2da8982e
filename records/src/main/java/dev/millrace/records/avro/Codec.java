package dev.millrace.records.avro;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.setting.Choice;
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

/** How the blocks of an Avro file are compressed. */
// Each constant has a class of its own, so that a library is loaded only when a file uses it.
public enum Codec {
    /** No compression. */
    @Choice("NONE")
    NONE("null") {
        @Override
        Bytes compress(Bytes block) {
            return block;
        }

        @Override
        byte[] expand(byte[] block) {
            return block;
        }
    },

    /** Deflate, which every Avro library reads. */
    @Choice("DEFLATE")
    DEFLATE("deflate") {
        @Override
        Bytes compress(Bytes block) throws IOException {
            var deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
            try {
                var packed = new ByteArrayOutputStream();
                return pack(block, new DeflaterOutputStream(packed, deflater, 8192), packed);
            } finally {
                deflater.end();
            }
        }

        @Override
        byte[] expand(byte[] block) throws IOException {
            var inflater = new Inflater(true);
            try {
                return unpack(new InflaterInputStream(new ByteArrayInputStream(block), inflater, 8192));
            } finally {
                inflater.end();
            }
        }
    },

    /** Snappy: fast, with larger files. */
    @Choice("SNAPPY")
    SNAPPY("snappy") {
        @Override
        Bytes compress(Bytes block) throws IOException {
            var packed = new byte[Snappy.maxCompressedLength(block.length()) + Integer.BYTES];
            int length = Snappy.compress(block.array(), block.offset(), block.length(), packed, 0);
            ByteBuffer.wrap(packed).putInt(length, checksum(block));
            return new Bytes(packed, 0, length + Integer.BYTES);
        }

        @Override
        byte[] expand(byte[] block) throws IOException {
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
    },

    /** Bzip2: slow, with small files. */
    @Choice("BZIP2")
    BZIP2("bzip2") {
        @Override
        Bytes compress(Bytes block) throws IOException {
            var packed = new ByteArrayOutputStream();
            int blockSize = BZip2CompressorOutputStream.chooseBlockSize(block.length());
            return pack(block, new BZip2CompressorOutputStream(packed, blockSize), packed);
        }

        @Override
        byte[] expand(byte[] block) throws IOException {
            return unpack(new BZip2CompressorInputStream(new ByteArrayInputStream(block)));
        }
    },

    /** XZ: slow, with the smallest files. It is what NiFi writes when it is asked for LZO. */
    @Choice(value = "LZO", label = "XZ")
    XZ("xz") {
        @Override
        Bytes compress(Bytes block) throws IOException {
            var options = new LZMA2Options();
            options.setDictSize(Math.clamp(block.length(), LZMA2Options.DICT_SIZE_MIN, options.getDictSize()));
            var packed = new ByteArrayOutputStream();
            return pack(block, new XZOutputStream(packed, options), packed);
        }

        @Override
        byte[] expand(byte[] block) throws IOException {
            int memoryLimitInKilobytes = AvroInput.MAX_BYTES / 1024;
            return unpack(new XZInputStream(new ByteArrayInputStream(block), memoryLimitInKilobytes));
        }
    },

    /** Zstandard: fast, with small files. NiFi's writer does not offer it. */
    @Choice("ZSTANDARD")
    ZSTANDARD("zstandard") {
        @Override
        Bytes compress(Bytes block) throws IOException {
            var packed = new ByteArrayOutputStream();
            return pack(block, new ZstdOutputStreamNoFinalizer(packed), packed);
        }

        @Override
        byte[] expand(byte[] block) throws IOException {
            return unpack(new ZstdInputStreamNoFinalizer(new ByteArrayInputStream(block)));
        }
    };

    /** Its name in a file's header. */
    final String avroName;

    Codec(String avroName) {
        this.avroName = avroName;
    }

    static Codec named(String avroName) {
        for (Codec codec : values()) {
            if (codec.avroName.equals(avroName)) return codec;
        }
        throw new BadDataException("it is compressed with \"" + avroName + "\", which is not one of Avro's codecs.");
    }

    abstract Bytes compress(Bytes block) throws IOException;

    /** Throws {@code IOException} if the block is damaged. */
    abstract byte[] expand(byte[] block) throws IOException;

    static Bytes pack(Bytes block, OutputStream compressor, ByteArrayOutputStream packed) throws IOException {
        try (compressor) {
            block.writeTo(compressor);
        }
        return Bytes.of(packed.toByteArray());
    }

    static byte[] unpack(InputStream expander) throws IOException {
        try (expander) {
            byte[] expanded = expander.readNBytes(AvroInput.MAX_BYTES);
            if (expander.read() >= 0) throw AvroInput.tooLarge();
            return expanded;
        }
    }

    static int checksum(Bytes bytes) {
        var crc = new CRC32();
        crc.update(bytes.array(), bytes.offset(), bytes.length());
        return (int) crc.getValue();
    }
}
