package dev.millrace.expression;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Security;
import java.util.TreeSet;
import java.util.UUID;

/** The hashing that both languages offer. */
public final class Digests {
    private Digests() {}

    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            String known = String.join(", ", new TreeSet<>(Security.getAlgorithms("MessageDigest")));
            throw new IllegalArgumentException(Span.quote(algorithm) + " is not one of the algorithms " + known, e);
        }
    }

    /** RFC 9562: a hash of the namespace and the name, marked with the version and the variant. */
    public static UUID uuid(String algorithm, long version, UUID namespace, byte[] name) {
        MessageDigest digest = named(algorithm);
        digest.update(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(namespace.getMostSignificantBits())
                .putLong(namespace.getLeastSignificantBits())
                .array());
        ByteBuffer hash = ByteBuffer.wrap(digest.digest(name));
        long high = (hash.getLong() & ~0xF000L) | (version << 12);
        long low = (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE;
        return new UUID(high, low);
    }
}
