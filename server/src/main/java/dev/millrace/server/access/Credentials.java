package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Makes secrets, and the hashes that are kept in their place. */
final class Credentials {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String SCHEME = "pbkdf2-sha256";

    private Credentials() {}

    /** 256 random bits, as text that fits a URL or a header. */
    static String random() {
        var bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return text(bytes);
    }

    /** Enough for a random secret, which cannot be guessed however fast the hash is. */
    static String digest(String secret) {
        try {
            return text(MessageDigest.getInstance("SHA-256").digest(secret.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A slow, salted hash, which names its own scheme and cost. */
    static String hashPassword(String password, int rounds) {
        return hash(password, rounds, random());
    }

    static boolean isPassword(String password, String hash) {
        String[] parts = hash.split(":");
        return MessageDigest.isEqual(
                hash(password, Integer.parseInt(parts[1]), parts[2]).getBytes(UTF_8), hash.getBytes(UTF_8));
    }

    private static String hash(String password, int rounds, String salt) {
        try {
            var input = new PBEKeySpec(password.toCharArray(), salt.getBytes(UTF_8), rounds, 256);
            byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(input)
                    .getEncoded();
            return String.join(":", SCHEME, Integer.toString(rounds), salt, text(key));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String text(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
