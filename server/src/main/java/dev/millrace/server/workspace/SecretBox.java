package dev.millrace.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.store.DataFolderException;
import dev.millrace.flow.edit.ParameterKey;
import dev.millrace.server.access.PrivateFiles;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Encrypts a flow's secrets with AES-GCM, under a key from the environment or else from a file that it makes. */
final class SecretBox {
    static final String VARIABLE = "MILLRACE_SECRET_KEY";

    /** A key is not stretched, which would slow every start, so it must be too long to guess. */
    private static final int SHORTEST_KEY = 32;

    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    /** Each part in Base64. */
    record Sealed(String nonce, String data) {}

    record Entry(String context, String name, String value) {}

    private final Path keyFile;
    private final @Nullable String given;

    /** @param given the key from the environment */
    SecretBox(Path keyFile, @Nullable String given) {
        this.keyFile = keyFile;
        this.given = given == null || given.isBlank() ? null : given.strip();
        if (this.given != null && this.given.length() < SHORTEST_KEY) {
            throw Refusal.badRequest(VARIABLE + " needs at least " + SHORTEST_KEY
                    + " characters. \"openssl rand -base64 32\" makes a key.");
        }
    }

    /** Null if there are none, so that no key is needed. */
    @Nullable
    Sealed seal(StoredSecrets secrets) throws IOException {
        if (secrets.values().isEmpty()) return null;
        if (given == null && Files.notExists(keyFile))
            PrivateFiles.replace(keyFile, (random(KEY_BYTES) + "\n").getBytes(UTF_8));

        try {
            String nonce = random(NONCE_BYTES);
            byte[] data = cipher(Cipher.ENCRYPT_MODE, keys().getFirst(), nonce)
                    .doFinal(Json.MAPPER.writeValueAsBytes(entries(secrets)));
            return new Sealed(nonce, Base64.getEncoder().encodeToString(data));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES-GCM", e);
        }
    }

    /** Takes the file's key if the environment's does not fit, which is how one moves from the first to the second. */
    StoredSecrets open(@Nullable Sealed sealed) throws IOException {
        if (sealed == null) return StoredSecrets.NONE;
        for (String key : keys()) {
            try {
                byte[] plain = cipher(Cipher.DECRYPT_MODE, key, sealed.nonce)
                        .doFinal(Base64.getDecoder().decode(sealed.data));
                return secrets(List.of(Json.MAPPER.readValue(plain, Entry[].class)));
            } catch (AEADBadTagException wrongKey) {
                // The next may fit.
            } catch (GeneralSecurityException | IllegalArgumentException damaged) {
                break;
            }
        }
        throw new DataFolderException(
                "The flow's secrets cannot be decrypted. Give the key that they were stored with, in " + VARIABLE
                        + " or in " + keyFile + ". If it is lost, remove \"secrets\" from "
                        + keyFile.resolveSibling(FlowStore.STATE) + " and enter them again.",
                null);
    }

    /** In the same order on every node. */
    static List<Entry> entries(StoredSecrets secrets) {
        return secrets.values().entrySet().stream()
                .map(each -> new Entry(each.getKey().context(), each.getKey().name(), each.getValue()))
                .sorted(Comparator.comparing(Entry::context).thenComparing(Entry::name))
                .toList();
    }

    static StoredSecrets secrets(List<Entry> entries) {
        return new StoredSecrets(entries.stream()
                .collect(
                        Collectors.toUnmodifiableMap(each -> new ParameterKey(each.context, each.name), Entry::value)));
    }

    /** The one to encrypt with first. */
    private List<String> keys() throws IOException {
        var all = new ArrayList<String>();
        if (given != null) all.add(given);
        if (Files.exists(keyFile)) all.add(Files.readString(keyFile).strip());
        return all;
    }

    private static Cipher cipher(int mode, String key, String nonce) throws GeneralSecurityException {
        byte[] bits = MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8));
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                mode,
                new SecretKeySpec(bits, "AES"),
                new GCMParameterSpec(TAG_BITS, Base64.getDecoder().decode(nonce)));
        return cipher;
    }

    private static String random(int count) {
        byte[] bytes = new byte[count];
        new SecureRandom().nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
