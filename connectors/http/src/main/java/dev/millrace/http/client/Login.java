package dev.millrace.http.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.setting.Secret;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/** A user name and password for a server. */
record Login(String user, Secret password, boolean digest) {
    /** Null without a user name. As in NiFi, spaces around either part are left out. */
    static @Nullable Login of(@Nullable String user, @Nullable Secret password, boolean digest) {
        if (user == null || user.isBlank()) return null;
        return new Login(
                user.strip(),
                new Secret(password == null ? "" : password.reveal().strip()),
                digest);
    }

    /** The value of a Basic header: in ISO 8859-1, which most servers expect, unless that would lose characters. */
    static String basic(String user, Secret password) {
        boolean fits = ISO_8859_1.newEncoder().canEncode(user + password.reveal());
        return Credentials.basic(user, password.reveal(), fits ? ISO_8859_1 : UTF_8);
    }
}
