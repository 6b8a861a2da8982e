package dev.millrace.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A key with a certificate for the address 127.0.0.1, and no name, in a PKCS12 store that serves as a truststore too. */
public record SelfSigned(Path store) {
    public static final String PASSWORD = "store-secret";
    private static final String ALIAS = "server";

    public static SelfSigned in(Path folder) throws IOException, InterruptedException {
        Path store = folder.resolve("server.p12");
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-alias", ALIAS, "-keystore", store.toString(), "-storepass", PASSWORD));
        if (new ProcessBuilder(command).start().waitFor() != 0) throw new IOException("keytool failed");
        return new SelfSigned(store);
    }

    /** The properties of a StandardSSLContextService that trusts it: name, value, name, value. */
    public String[] trust() {
        return new String[] {
            "Truststore Filename", store.toString(), "Truststore Password", PASSWORD, "Truststore Type", "PKCS12"
        };
    }

    public SSLContext serverContext() throws IOException, GeneralSecurityException {
        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(load(), PASSWORD.toCharArray());
        var context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    /** Writes the certificate and the key to one PEM file. */
    public Path pem() throws IOException, GeneralSecurityException {
        KeyStore loaded = load();
        return Files.writeString(
                store.resolveSibling("server.pem"),
                block("CERTIFICATE", loaded.getCertificate(ALIAS).getEncoded())
                        + block(
                                "PRIVATE KEY",
                                loaded.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded()));
    }

    private KeyStore load() throws IOException, GeneralSecurityException {
        return KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    }

    private static String block(String label, byte[] bytes) {
        return "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END " + label
                + "-----\n";
    }
}
