package dev.millrace.processors.tls;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The files that a TLS context is made from.
 *
 * @param keystore The file that holds the private key and certificate to present. A server needs one, and so does a
 *     client that is asked for a certificate.
 * @param keystorePassword The password of the keystore.
 * @param keyPassword The password of the private key, if it differs from the keystore's.
 * @param keystoreType The format of the keystore.
 * @param truststore The file that holds the certificates to trust. If left out, those that come with Java are trusted.
 * @param truststorePassword The password of the truststore, if it has one.
 * @param truststoreType The format of the truststore.
 */
public record Stores(
        @Property(value = KEYSTORE, environment = true) @Nullable
        Path keystore,

        @Property(KEYSTORE_PASSWORD) @When(property = KEYSTORE, required = true) @Nullable
        Secret keystorePassword,

        @Property(value = KEY_PASSWORD, nifi23 = "key-password") @When(property = KEYSTORE) @Nullable
        Secret keyPassword,

        @Property("Keystore Type") @When(property = KEYSTORE) @Nullable
        Format keystoreType,

        @Property(value = TRUSTSTORE, environment = true) @Nullable
        Path truststore,

        @Property(TRUSTSTORE_PASSWORD) @When(property = TRUSTSTORE) @Nullable
        Secret truststorePassword,

        @Property("Truststore Type") @When(property = TRUSTSTORE) @Nullable
        Format truststoreType) {
    private static final String KEYSTORE = "Keystore Filename";
    private static final String KEYSTORE_PASSWORD = "Keystore Password";
    private static final String KEY_PASSWORD = "Key Password";
    private static final String TRUSTSTORE = "Truststore Filename";
    private static final String TRUSTSTORE_PASSWORD = "Truststore Password";

    public enum Format {
        /** The standard format, with names that end in .p12 or .pfx. It is assumed if no type is given. */
        @Choice("PKCS12")
        PKCS12,
        /** Java's older format. */
        @Choice("JKS")
        JKS
    }

    public Stores {
        if (keystore == null && truststore == null) {
            throw new SettingException(
                    TRUSTSTORE, "it is required unless \"" + KEYSTORE + "\" is set. Give one or both.");
        }
    }

    /** Differs once a file has been replaced. */
    List<FileTime> versions() {
        return Stream.of(keystore, truststore)
                .filter(Objects::nonNull)
                .map(file -> FileTime.fromMillis(file.toFile().lastModified()))
                .toList();
    }

    KeyManager @Nullable [] keyManagers() throws IOException, GeneralSecurityException {
        if (keystore == null) return null;
        KeyStore store = load(keystore, keystoreType, keystorePassword, KEYSTORE_PASSWORD);
        boolean hasKey = false;
        for (String alias : Collections.list(store.aliases())) hasKey |= store.isKeyEntry(alias);
        if (!hasKey) {
            throw new IOException(keystore + " holds no private key. If it holds certificates to trust, name it in \""
                    + TRUSTSTORE + "\" instead.");
        }
        var factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        try {
            factory.init(store, characters(keyPassword != null ? keyPassword : keystorePassword));
        } catch (UnrecoverableKeyException e) {
            throw new IOException(
                    "The key in " + keystore + " has another password. Give it in \"" + KEY_PASSWORD + "\".", e);
        }
        return factory.getKeyManagers();
    }

    /** Null stands for the certificates that come with Java. */
    TrustManager @Nullable [] trustManagers() throws IOException, GeneralSecurityException {
        if (truststore == null) return null;
        KeyStore store = load(truststore, truststoreType, truststorePassword, TRUSTSTORE_PASSWORD);
        if (store.size() == 0) {
            throw new IOException(truststore + " shows no certificate. If it has a password, give that in \""
                    + TRUSTSTORE_PASSWORD + "\"; otherwise add one with keytool -importcert.");
        }
        var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory.getTrustManagers();
    }

    static String type(@Nullable Format format) {
        return Objects.requireNonNullElse(format, Format.PKCS12).name();
    }

    private static KeyStore load(Path file, @Nullable Format format, @Nullable Secret password, String passwordProperty)
            throws IOException, GeneralSecurityException {
        String type = type(format);
        KeyStore store = KeyStore.getInstance(type);
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            store.load(in, characters(password));
            return store;
        } catch (NoSuchFileException e) {
            throw new IOException("There is no file " + file + ".", e);
        } catch (AccessDeniedException e) {
            throw new IOException("This user may not read " + file + ".", e);
        } catch (IOException e) {
            throw new IOException(
                    e.getCause() instanceof UnrecoverableKeyException
                            ? "\"" + passwordProperty + "\" does not open " + file + ". Correct it."
                            : file + " is not a " + type + " file. If it is PEM, convert it with openssl pkcs12 -export"
                                    + " (a key) or keytool -importcert (a certificate).",
                    e);
        }
    }

    private static char @Nullable [] characters(@Nullable Secret password) {
        return password == null ? null : password.reveal().toCharArray();
    }
}
