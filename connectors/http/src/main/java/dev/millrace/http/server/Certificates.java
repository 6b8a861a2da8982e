package dev.millrace.http.server;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SslContextService;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import javax.security.auth.x500.X500Principal;

/** Clients' certificates. Names are spelled as NiFi spells them, since patterns are written against that. */
final class Certificates {
    private static final Map<String, String> KEYWORDS =
            Map.of("0.9.2342.19200300.100.1.1", "UID", "0.9.2342.19200300.100.1.25", "DC");

    /** The kinds of GeneralName in RFC 5280, by their tags. */
    private static final List<String> NAME_KINDS = List.of(
            "otherName",
            "rfc822Name",
            "dNSName",
            "x400Address",
            "directoryName",
            "ediPartyName",
            "uniformResourceIdentifier",
            "iPAddress",
            "registeredID");

    private Certificates() {}

    static String subject(X509Certificate certificate) {
        return certificate.getSubjectX500Principal().getName(X500Principal.RFC1779, KEYWORDS);
    }

    static String issuer(X509Certificate certificate) {
        return certificate.getIssuerX500Principal().getName(X500Principal.RFC1779, KEYWORDS);
    }

    /** Whether it has a truststore that is not merely Java's list of public authorities. */
    static boolean trustsItsOwn(SslContextService tls) {
        return tls.trustManager()
                .filter(own -> !issuers(own).equals(issuers(javasOwn())))
                .isPresent();
    }

    static void addAlternativeNames(X509Certificate certificate, String prefix, Map<String, String> attributes) {
        try {
            int index = 0;
            for (List<?> name :
                    Objects.requireNonNullElse(certificate.getSubjectAlternativeNames(), List.<List<?>>of())) {
                String text = name.get(1) instanceof byte[] encoded
                        ? HexFormat.of().formatHex(encoded)
                        : name.get(1).toString();
                attributes.put(prefix + index + ".nameType", NAME_KINDS.get((Integer) name.get(0)));
                attributes.put(prefix + index++ + ".name", text);
            }
        } catch (CertificateParsingException e) {
            throw new BadDataException("The alternative names in the client's certificate cannot be read.", e);
        }
    }

    private static Set<X509Certificate> issuers(X509TrustManager trust) {
        return Set.copyOf(List.of(trust.getAcceptedIssuers()));
    }

    private static X509TrustManager javasOwn() {
        try {
            var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            return (X509TrustManager) factory.getTrustManagers()[0];
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Java's own truststore cannot be read: " + e.getMessage(), e);
        }
    }
}
