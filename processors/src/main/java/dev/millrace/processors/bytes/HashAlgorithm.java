package dev.millrace.processors.bytes;

import dev.millrace.api.Content;
import dev.millrace.api.setting.Choice;
import dev.millrace.expression.Digests;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.bouncycastle.jcajce.provider.digest.Blake2b;

/** A way to hash content. */
public enum HashAlgorithm {
    /** 16 bytes. Collisions can be made at will. */
    @Choice("MD2")
    MD2("MD2"),
    /** 16 bytes. Collisions can be made at will. */
    @Choice("MD5")
    MD5("MD5"),
    /** 20 bytes. Collisions can be made. */
    @Choice(
            value = "SHA-1",
            formerly = {"SHA", "SHA1"})
    SHA_1("SHA-1"),
    /** SHA-2, 28 bytes. */
    @Choice("SHA-224")
    SHA_224("SHA-224"),
    /** SHA-2, 32 bytes. */
    @Choice("SHA-256")
    SHA_256("SHA-256"),
    /** SHA-2, 48 bytes. */
    @Choice("SHA-384")
    SHA_384("SHA-384"),
    /** SHA-2, 64 bytes. */
    @Choice("SHA-512")
    SHA_512("SHA-512"),
    /** SHA-512, shortened to 28 bytes. */
    @Choice("SHA-512/224")
    SHA_512_224("SHA-512/224"),
    /** SHA-512, shortened to 32 bytes. */
    @Choice("SHA-512/256")
    SHA_512_256("SHA-512/256"),
    /** SHA-3, 28 bytes. */
    @Choice("SHA3-224")
    SHA3_224("SHA3-224"),
    /** SHA-3, 32 bytes. */
    @Choice("SHA3-256")
    SHA3_256("SHA3-256"),
    /** SHA-3, 48 bytes. */
    @Choice("SHA3-384")
    SHA3_384("SHA3-384"),
    /** SHA-3, 64 bytes. */
    @Choice("SHA3-512")
    SHA3_512("SHA3-512"),
    /** BLAKE2b, 20 bytes. */
    @Choice("BLAKE2-160")
    BLAKE2_160("BLAKE2-160"),
    /** BLAKE2b, 32 bytes. */
    @Choice("BLAKE2-256")
    BLAKE2_256("BLAKE2-256"),
    /** BLAKE2b, 48 bytes. */
    @Choice("BLAKE2-384")
    BLAKE2_384("BLAKE2-384"),
    /** BLAKE2b, 64 bytes. */
    @Choice("BLAKE2-512")
    BLAKE2_512("BLAKE2-512");

    private final String title;

    HashAlgorithm(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /** In lower-case hexadecimal. */
    String hash(Content content) throws IOException {
        MessageDigest digest = title.startsWith("BLAKE2") ? Blake.digest(this) : Digests.named(title);
        content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return HexFormat.of().formatHex(digest.digest());
    }

    /** A class of its own, so that the JDK's algorithms do not load the library. */
    private static final class Blake {
        static MessageDigest digest(HashAlgorithm algorithm) {
            return switch (algorithm) {
                case BLAKE2_160 -> new Blake2b.Blake2b160();
                case BLAKE2_256 -> new Blake2b.Blake2b256();
                case BLAKE2_384 -> new Blake2b.Blake2b384();
                default -> new Blake2b.Blake2b512();
            };
        }
    }
}
