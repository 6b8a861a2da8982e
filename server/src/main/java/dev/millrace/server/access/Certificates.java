package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** A server's certificate, those that vouch for it, and its private key. */
public record Certificates(List<X509Certificate> chain, PrivateKey key) {
    /** Reads PEM files, as certbot, cert-manager and openssl write them. The two may be one file. */
    public static Certificates read(Path certificateFile, Path keyFile) throws IOException {
        List<X509Certificate> chain = new ArrayList<>();
        try {
            for (Object part : parts(certificateFile)) {
                if (part instanceof X509CertificateHolder holder)
                    chain.add(new JcaX509CertificateConverter().getCertificate(holder));
            }
            if (chain.isEmpty())
                throw new IOException(certificateFile
                        + " holds no certificate. Give a PEM file, which has a line \"BEGIN CERTIFICATE\".");
            var read = new Certificates(chain, key(keyFile));
            if (read.isPair()) return read;
            throw new IOException(
                    "The key in " + keyFile + " is not that of the first certificate in " + certificateFile + ".");
        } catch (GeneralSecurityException e) {
            throw new IOException(
                    "The certificate in " + certificateFile + " cannot be used with the key in " + keyFile + ": "
                            + e.getMessage(),
                    e);
        }
    }

    public X509Certificate own() {
        return chain.getFirst();
    }

    public SSLContext context() throws IOException {
        try {
            var password = new char[0];
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("server", key, password, chain.toArray(Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException("The certificate cannot be used: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return own().getSubjectX500Principal().getName();
    }

    private boolean isPair() throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(own().getPublicKey());
        return signature.verify(signed);
    }

    private static PrivateKey key(Path file) throws IOException {
        var converter = new JcaPEMKeyConverter().setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC");
        for (Object part : parts(file)) {
            if (part instanceof PEMKeyPair pair) return converter.getPrivateKey(pair.getPrivateKeyInfo());
            if (part instanceof PrivateKeyInfo key) return converter.getPrivateKey(key);
        }
        throw new IOException(file
                + " holds no private key, or only an encrypted one. Give a PEM file such as \"openssl pkey\" writes.");
    }

    private static List<Object> parts(Path file) throws IOException {
        var parts = new ArrayList<Object>();
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        try (var parser = new PEMParser(new StringReader(text))) {
            for (Object part = parser.readObject(); part != null; part = parser.readObject()) parts.add(part);
        } catch (IOException | RuntimeException e) {
            throw new IOException(file + " is not a sound PEM file.", e);
        }
        return parts;
    }
}
