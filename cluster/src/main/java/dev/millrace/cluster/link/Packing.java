package dev.millrace.cluster.link;

import com.github.luben.zstd.Zstd;
import dev.millrace.api.Bytes;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;

/** Writes bytes that may be compressed. Kafka cannot do that for us, since it sees only cipher text. */
public final class Packing {
    private static final int LEVEL = 1;

    private Packing() {}

    public static Encoder write(Encoder out, Bytes plain, boolean compresses) {
        if (!compresses || plain.length() == 0) return out.count(0).bytes(plain);
        return out.count(plain.length()).bytes(Bytes.of(Zstd.compress(plain.toArray(), LEVEL)));
    }

    public static Bytes read(Decoder in) {
        int plainLength = in.size();
        return plainLength == 0
                ? in.bytes()
                : Bytes.of(Zstd.decompress(in.bytes().toArray(), plainLength));
    }
}
