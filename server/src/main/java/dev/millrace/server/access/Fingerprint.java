package dev.millrace.server.access;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.util.HexFormat;

/** The SHA-256 of a certificate, by which a client knows a server that no authority vouches for. */
public final class Fingerprint {
    private Fingerprint() {}

    /** As browsers and openssl show it. */
    public static String of(Certificate certificate) {
        try {
            return HexFormat.ofDelimiter(":")
                    .withUpperCase()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
