package dev.millrace.http.client;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What InvokeHTTP sends.
 *
 * @param method Any method. POST, PUT and PATCH send the content.
 * @param url Where to send the request. Put attributes into its path or query through {@code urlEncode()}.
 * @param sendsContent Whether POST, PUT and PATCH send the content.
 * @param partName Sends the content as a part of a multipart form, with this name.
 * @param partHasFilename Whether that part carries the FlowFile's name.
 * @param chunked Whether to send the body in chunks, without its length.
 * @param encoding How to compress the body.
 * @param contentType The type of the content; {@code application/octet-stream} if this comes to nothing. A
 *     property named Content-Type, as in NiFi 1, takes its place.
 * @param sendsDate Whether to send a Date header.
 * @param headerAttributes Attributes whose names match this are sent as headers.
 * @param userAgent The User-Agent header; {@code Millrace} if this comes to nothing.
 * @param extras Each is a header, or, if its name is {@code post:form:NAME}, a field of a multipart form.
 */
public record RequestSettings(
        @Property("HTTP Method") @Default("GET") Expression<String> method,
        @Property(value = URL, formerly = "Remote URL") Expression<String> url,

        @Property(value = SENDS_CONTENT, formerly = "send-message-body") @Default("true")
        boolean sendsContent,

        @Property(value = PART_NAME, formerly = "form-body-form-name")
        @When(property = SENDS_CONTENT, is = "true")
        @Nullable
        Expression<String> partName,

        @Property(value = "Request Multipart Form-Data Filename Enabled", formerly = "set-form-filename")
        @When(property = PART_NAME)
        @Default("true")
        boolean partHasFilename,

        @Property(value = "Request Chunked Transfer-Encoding Enabled", formerly = "Use Chunked Encoding")
        @Default("false")
        boolean chunked,

        @Property(value = "Request Content-Encoding", formerly = "Content-Encoding") @Default("DISABLED")
        Encoding encoding,

        @Property("Request Content-Type") @Default("${mime.type}")
        Expression<String> contentType,

        @Property(value = "Request Date Header Enabled", formerly = "Include Date Header") @Default("True")
        boolean sendsDate,

        @Property(value = "Request Header Attributes Pattern", formerly = "Attributes to Send") @Nullable
        Pattern headerAttributes,

        @Property(value = "Request User-Agent", formerly = "Useragent") @Nullable
        Expression<String> userAgent,

        @Dynamic SequencedMap<String, Expression<String>> extras) {
    static final String URL = "HTTP URL";
    static final String SENDS_CONTENT = "Request Body Enabled";
    static final String PART_NAME = "Request Multipart Form-Data Name";

    public enum Encoding {
        /** Sends the body as it is. */
        @Choice("DISABLED")
        DISABLED,
        /** Compresses it with gzip as it is sent. */
        @Choice("GZIP")
        GZIP
    }
}
