package dev.millrace.mail;

import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.When;
import java.time.Duration;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * @param host The mail server.
 * @param port Its port: usually 993 for IMAP and 995 for POP3 with TLS, and 143 and 110 without.
 * @param user Whose mail to take.
 * @param password That user's password.
 * @param folder The folder to read. POP3 has only INBOX.
 * @param fetchSize The most messages to take at a time.
 * @param deletes Whether to delete each message from the server once it is safe in the flow.
 * @param timeout How long to wait for a connection, and for an answer.
 * @param tls The certificates to trust and present. Setting it turns TLS on.
 * @param properties Properties of Jakarta Mail, such as {@code mail.imap.starttls.enable}.
 */
public record MailboxSettings(
        @Property(value = "Host Name", nifi23 = "host", environment = true)
        String host,

        @Property(value = "Port", nifi23 = "port", environment = true, min = 1, max = 65_535)
        int port,

        @Include Authorization authorization,

        @Property(value = "User Name", nifi23 = "user", environment = true)
        String user,

        @Property(value = "Password", nifi23 = "password", environment = true)
        @When(property = Authorization.MODE, is = "PASSWORD", required = true)
        @Nullable
        Secret password,

        @Property(value = "Folder", nifi23 = "folder", environment = true) @Default("INBOX")
        String folder,

        @Property(value = "Fetch Size", nifi23 = "fetch.size", environment = true, min = 1) @Default("10")
        int fetchSize,

        @Property(value = "Delete Messages", nifi23 = "delete.messages") @Default("false")
        boolean deletes,

        @Property(
                value = "Connection Timeout",
                nifi23 = "connection.timeout",
                formerly = "Connection timeout",
                environment = true)
        @Default("30 sec")
        Duration timeout,

        @Property(value = "SSL Context Service", since = Property.Since.MILLRACE) @Nullable
        SslContextService tls,

        @Dynamic SequencedMap<String, String> properties) {}
