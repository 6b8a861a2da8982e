package dev.millrace.gcs;

import dev.millrace.api.Content;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Checksums of content, in Base64 as Cloud Storage writes them. */
final class Checksums {
    private Checksums() {}

    static String crc32c(Content content) throws IOException {
        var crc = new CRC32C();
        content.writeTo(new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
        return text(crc);
    }

    static String text(CRC32C crc) {
        return Base64.getEncoder()
                .encodeToString(
                        ByteBuffer.allocate(4).putInt((int) crc.getValue()).array());
    }

    static String md5(Content content) throws IOException {
        try {
            var digest = MessageDigest.getInstance("MD5");
            content.writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return Base64.getEncoder().encodeToString(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has MD5", e);
        }
    }
}
