package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** The certificate that a server makes for itself. It is kept, so that what trusts it goes on doing so. */
public final class SelfSigned {
    /** The longest that Apple's systems accept. */
    private static final Duration LIFE = Duration.ofDays(824);

    private static final Duration RENEWAL = Duration.ofDays(30);
    private static final Duration CLOCK_SKEW = Duration.ofHours(1);

    private SelfSigned() {}

    /** The folder's certificate. A new one is made if there is none, it is about to expire, or it is not for this host. */
    public static Certificates in(Path folder, String host, Instant now) throws IOException {
        // Key and certificate share a file, so that no crash can part them. Clients get a copy without the key.
        Path file = PrivateFiles.folder(folder).resolve("server.pem");
        try {
            if (!Files.exists(file) || !serves(Certificates.read(file, file), host, now))
                PrivateFiles.replace(file, make(host, now));
        } catch (GeneralSecurityException | OperatorCreationException e) {
            throw new IOException("No certificate can be made: " + e.getMessage(), e);
        }
        Certificates kept = Certificates.read(file, file);
        Files.write(folder.resolve("certificate.pem"), pem(kept.own()));
        return kept;
    }

    @SuppressWarnings("JavaUtilDate")
    private static boolean serves(Certificates kept, String host, Instant now) throws GeneralSecurityException {
        var names = GeneralNames.fromExtensions(
                new JcaX509CertificateHolder(kept.own()).getExtensions(), Extension.subjectAlternativeName);
        return List.of(names.getNames()).contains(name(host))
                && kept.own().getNotAfter().toInstant().isAfter(now.plus(RENEWAL));
    }

    private static byte[] make(String host, Instant now)
            throws IOException, GeneralSecurityException, OperatorCreationException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        KeyPair keys = generator.generateKeyPair();
        var subject = new X500Name("CN=Millrace");
        GeneralName[] names = Stream.of(host, "localhost", "127.0.0.1", "::1")
                .map(SelfSigned::name)
                .distinct()
                .toArray(GeneralName[]::new);
        var ids = new JcaX509ExtensionUtils();
        X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                        subject,
                        new BigInteger(127, new SecureRandom()),
                        Date.from(now.minus(CLOCK_SKEW)),
                        Date.from(now.plus(LIFE)),
                        subject,
                        keys.getPublic())
                .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                .addExtension(Extension.subjectKeyIdentifier, false, ids.createSubjectKeyIdentifier(keys.getPublic()))
                .addExtension(
                        Extension.authorityKeyIdentifier, false, ids.createAuthorityKeyIdentifier(keys.getPublic()))
                .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
        return pem(certificate, new JcaPKCS8Generator(keys.getPrivate(), null));
    }

    private static GeneralName name(String host) {
        String bare = host.replaceAll("[\\[\\]]", "");
        return new GeneralName(IPAddress.isValid(bare) ? GeneralName.iPAddress : GeneralName.dNSName, bare);
    }

    private static byte[] pem(Object... parts) throws IOException {
        var text = new StringWriter();
        try (var writer = new JcaPEMWriter(text)) {
            for (Object part : parts) writer.writeObject(part);
        }
        return text.toString().getBytes(UTF_8);
    }
}
