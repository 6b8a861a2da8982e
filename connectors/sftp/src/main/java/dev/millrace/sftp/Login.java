package dev.millrace.sftp;

import dev.millrace.api.setting.Secret;
import org.jspecify.annotations.Nullable;

/** A server, and an account on it. */
record Login(
        String host,
        int port,
        String user,
        @Nullable Secret password,
        @Nullable String keyFile,
        @Nullable Secret passphrase) {
    String server() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** A relative path starts from the account's home folder. */
    String address(String path) {
        String absolute = path.startsWith("/") ? path : "/~/" + (path.startsWith("./") ? path.substring(2) : path);
        return "sftp://" + user + "@" + server() + absolute;
    }
}
