package dev.millrace.http.server;

import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.http.HttpProtocols;
import org.jspecify.annotations.Nullable;

/**
 * What every step that listens has.
 *
 * @param tls The server's key, and the certificates of the clients to trust. Without it, plain HTTP.
 * @param protocols The versions of HTTP to speak.
 * @param headerLimit The most that a request's first line and headers may take. More is answered with 431.
 * @param bodyLimit The most that a body may take, after decompression. More is answered with 413.
 * @param formLimit The same, for a multipart form.
 * @param partBuffer A form's parts beyond this size are not kept in memory.
 */
public record ServerSettings(
        @Property(SSL) @Nullable SslContextService tls,

        @Property("HTTP Protocols") @When(property = SSL) @Default("HTTP_1_1")
        HttpProtocols protocols,

        @Property(HEADER_LIMIT) @Default("8 KB") DataSize headerLimit,

        @Property(value = BODY_LIMIT, since = Since.MILLRACE) @Default("10 GB")
        DataSize bodyLimit,

        @Property(value = FORM_LIMIT, nifi23 = "multipart-request-max-size") @Default("1 MB")
        DataSize formLimit,

        @Property(value = "Multipart Read Buffer Size", nifi23 = "multipart-read-buffer-size") @Default("512 KB")
        DataSize partBuffer) {
    static final String SSL = "SSL Context Service";
    static final String BODY_LIMIT = "Request Maximum Size";
    static final String FORM_LIMIT = "Multipart Request Max Size";
    private static final String HEADER_LIMIT = "Request Header Maximum Size";

    public ServerSettings {
        if (headerLimit.bytes() == 0 || headerLimit.bytes() > 16 << 20) {
            throw new SettingException(HEADER_LIMIT, "it must be more than 0 B and at most 16 MB.");
        }
    }
}
