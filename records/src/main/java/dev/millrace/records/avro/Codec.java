package dev.millrace.records.avro;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Choice;

/** How the blocks of an Avro file are compressed. */
public enum Codec {
    /** No compression. */
    @Choice("NONE")
    NONE("null"),

    /** Deflate, which every Avro library reads. */
    @Choice("DEFLATE")
    DEFLATE("deflate"),

    /** Snappy: fast, with larger files. */
    @Choice("SNAPPY")
    SNAPPY("snappy"),

    /** Bzip2: slow, with small files. */
    @Choice("BZIP2")
    BZIP2("bzip2"),

    /** XZ: slow, with the smallest files. It is what NiFi writes when it is asked for LZO. */
    @Choice(value = "LZO", label = "XZ")
    XZ("xz"),

    /** Zstandard: fast, with small files. NiFi's writer does not offer it. */
    @Choice("ZSTANDARD")
    ZSTANDARD("zstandard");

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

    Compression compression() {
        return switch (this) {
            case NONE -> new Compression.None();
            case DEFLATE -> new Compression.Deflate();
            case SNAPPY -> new Compression.SnappyBlocks();
            case BZIP2 -> new Compression.Bzip2();
            case XZ -> new Compression.Xz();
            case ZSTANDARD -> new Compression.Zstandard();
        };
    }
}
