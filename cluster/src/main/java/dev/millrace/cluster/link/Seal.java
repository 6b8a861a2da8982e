package dev.millrace.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import dev.millrace.api.setting.Secret;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts and signs all that nodes write to Kafka, with AES-GCM. Each process has a key of its own, derived from the
 * secret and a random salt, so that a counter can serve as the nonce. A record is the format's version, the salt, the
 * nonce and the cipher text.
 */
public final class Seal {
    private static final byte VERSION = 1;
    private static final int SALT = 16;
    private static final int NONCE = 12;
    private static final int HEAD = 1 + SALT + NONCE;
    private static final int TAG = 16;
    private static final int ROUNDS = 100_000;
    private static final int MOST_KEYS = 10_000;
    private static final String MAC = "HmacSHA256";
    private static final ThreadLocal<Cipher> CIPHERS =
            ThreadLocal.withInitial(() -> sure(() -> Cipher.getInstance("AES/GCM/NoPadding")));

    private final SecretKeySpec master;
    private final byte[] salt = new byte[SALT];
    private final SecretKeySpec own;
    private final AtomicLong nonces = new AtomicLong();
    private final Map<ByteBuffer, SecretKeySpec> keysBySalt = new ConcurrentHashMap<>();

    private interface Crypto<T> {
        T call() throws GeneralSecurityException;
    }

    public Seal(String clusterName, Secret secret) {
        var spec = new PBEKeySpec(
                secret.reveal().toCharArray(), ("millrace cluster " + clusterName).getBytes(UTF_8), ROUNDS, 256);
        master = new SecretKeySpec(
                sure(() -> SecretKeyFactory.getInstance("PBKDF2With" + MAC)
                        .generateSecret(spec)
                        .getEncoded()),
                MAC);
        new SecureRandom().nextBytes(salt);
        own = keyOf(salt);
    }

    /** @param place where the record belongs; it cannot be opened anywhere else */
    public byte[] close(String place, Bytes plain) {
        byte[] sealed = new byte[HEAD + plain.length() + TAG];
        ByteBuffer.wrap(sealed).put(VERSION).put(salt).putLong(nonces.incrementAndGet());
        sure(() -> cipher(Cipher.ENCRYPT_MODE, own, sealed, place)
                .doFinal(plain.array(), plain.offset(), plain.length(), sealed, HEAD));
        return sealed;
    }

    /** Null unless a node of this cluster sealed it for this place. */
    public @Nullable Bytes open(String place, byte @Nullable [] sealed) {
        if (sealed == null || sealed.length < HEAD + TAG || sealed[0] != VERSION) return null;
        var theirSalt = ByteBuffer.wrap(Arrays.copyOfRange(sealed, 1, 1 + SALT));
        SecretKeySpec known = keysBySalt.get(theirSalt);
        SecretKeySpec key = known != null ? known : keyOf(theirSalt.array());
        try {
            byte[] plain = cipher(Cipher.DECRYPT_MODE, key, sealed, place).doFinal(sealed, HEAD, sealed.length - HEAD);
            if (keysBySalt.size() > MOST_KEYS) keysBySalt.clear();
            if (known == null) keysBySalt.put(theirSalt, key);
            return Bytes.of(plain);
        } catch (AEADBadTagException e) {
            return null;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The same for the same text on every node, and telling nothing about it. */
    public byte[] digest(String text) {
        return mac("digest", text.getBytes(UTF_8));
    }

    private SecretKeySpec keyOf(byte[] processSalt) {
        return new SecretKeySpec(mac("key", processSalt), "AES");
    }

    private byte[] mac(String purpose, byte[] data) {
        return sure(() -> {
            Mac mac = Mac.getInstance(MAC);
            mac.init(master);
            mac.update(purpose.getBytes(UTF_8));
            return mac.doFinal(data);
        });
    }

    private static Cipher cipher(int mode, SecretKeySpec key, byte[] sealed, String place)
            throws GeneralSecurityException {
        Cipher cipher = CIPHERS.get();
        cipher.init(mode, key, new GCMParameterSpec(TAG * Byte.SIZE, sealed, 1 + SALT, NONCE));
        cipher.updateAAD(place.getBytes(UTF_8));
        return cipher;
    }

    /** Every JDK has these algorithms. */
    private static <T> T sure(Crypto<T> crypto) {
        try {
            return crypto.call();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
