package dev.millrace.http.client;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import org.jspecify.annotations.Nullable;

/**
 * What InvokeHTTP makes of a response.
 *
 * @param penalizesRefusals Whether to penalize what goes to No Retry.
 * @param bodyAttribute Puts the body into this attribute of the request, and makes no response FlowFile.
 * @param bodyAttributeSize How many bytes of the body an attribute takes. The rest is left out.
 * @param ignoresBody Whether to leave the body unread.
 * @param cached Whether to keep responses, and ask the server only whether they have changed.
 * @param cacheSize How much of them to keep, in the temporary folder.
 * @param cookies What to do with cookies.
 * @param always Whether every response makes a FlowFile, whatever its status.
 * @param naming What to call the response FlowFile.
 * @param headersOnRequest Whether the request FlowFile gets the response's headers too.
 * @param headerPrefix What goes before their names there.
 * @param followsRedirects Whether to follow redirects.
 */
public record ResponseSettings(
        @Property(value = "Request Failure Penalization Enabled", formerly = "Penalize on \"No Retry\"")
        @Default("false")
        boolean penalizesRefusals,

        @Property(value = "Response Body Attribute Name", formerly = "Put Response Body In Attribute") @Nullable
        Expression<String> bodyAttribute,

        @Property(value = "Response Body Attribute Size", formerly = "Max Length To Put In Attribute", min = 1)
        @Default("256")
        int bodyAttributeSize,

        @Property(value = "Response Body Ignored", formerly = "ignore-response-content") @Default("false")
        boolean ignoresBody,

        @Property(value = CACHED, formerly = "use-etag") @Default("false")
        boolean cached,

        @Property(value = CACHE_SIZE, formerly = "etag-max-cache-size")
        @When(property = CACHED, is = "true")
        @Default("10MB")
        DataSize cacheSize,

        @Property(value = "Response Cookie Strategy", formerly = "cookie-strategy") @Default("DISABLED")
        Cookies cookies,

        @Property(value = "Response Generation Required", formerly = "Always Output Response") @Default("false")
        boolean always,

        @Property(value = "Response FlowFile Naming Strategy", formerly = "flow-file-naming-strategy")
        @Default("RANDOM")
        Naming naming,

        @Property(value = HEADERS_ON_REQUEST, formerly = "Add Response Headers to Request") @Default("false")
        boolean headersOnRequest,

        @Property("Response Header Request Attributes Prefix")
        @When(property = HEADERS_ON_REQUEST, is = "true")
        @Nullable
        Expression<String> headerPrefix,

        @Property(value = "Response Redirects Enabled", formerly = "Follow Redirects") @Default("True")
        boolean followsRedirects) {
    static final String CACHED = "Response Cache Enabled";
    private static final String CACHE_SIZE = "Response Cache Size";
    static final String HEADERS_ON_REQUEST = "Response Header Request Attributes Enabled";

    public enum Cookies {
        /** Keeps none. */
        @Choice("DISABLED")
        DISABLED,
        /** Keeps them in memory while the step runs, and sends them back. */
        @Choice("ACCEPT_ALL")
        ACCEPT_ALL
    }

    public enum Naming {
        /** The request's name, or without a request a new uuid. */
        @Choice("RANDOM")
        RANDOM,
        /** For GET, the last part of the URL's path. */
        @Choice("URL_PATH")
        URL_PATH
    }

    public ResponseSettings {
        if (cacheSize.bytes() == 0) throw new SettingException(CACHE_SIZE, "it must be more than 0 B.");
    }
}
