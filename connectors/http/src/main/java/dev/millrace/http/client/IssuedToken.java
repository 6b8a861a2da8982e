package dev.millrace.http.client;

import dev.millrace.api.setting.Secret;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** An authorization server's answer (RFC 6749, section 5). */
record IssuedToken(
        Secret accessToken,
        @Nullable Secret refreshToken,
        @Nullable Duration lifetime) {
    private static final int MAX_SIZE = 1 << 20;
    private static final long MAX_SECONDS = Integer.MAX_VALUE;

    /** The standard's codes. The rest of a refusal is not shown, since servers quote what they were sent. */
    private static final Pattern ERROR_CODE =
            Pattern.compile("(invalid|unauthorized|unsupported|access|server|temporarily)_[a-z_]{1,30}");

    private static final Pattern FIT_FOR_A_HEADER = Pattern.compile("[ -~]+");

    static IssuedToken read(Response response) throws IOException {
        JsonNode answer = parse(response.body().byteStream().readNBytes(MAX_SIZE));
        if (!response.isSuccessful()) {
            String code = answer.path("error").asString("");
            throw new IOException("The server gave no token, but the status " + response.code()
                    + (ERROR_CODE.matcher(code).matches() ? " (" + code + ")" : "")
                    + ". Check the URL, the grant and the credentials.");
        }
        String access = answer.path("access_token").stringValue("");
        if (!FIT_FOR_A_HEADER.matcher(access).matches()) {
            throw new IOException(
                    "The answer is not JSON with an access_token. Check that the URL is the token endpoint.");
        }
        String refresh = answer.path("refresh_token").stringValue("");
        long seconds = answer.path("expires_in").asLong(0);
        return new IssuedToken(
                new Secret(access),
                refresh.isEmpty() ? null : new Secret(refresh),
                seconds > 0 ? Duration.ofSeconds(Math.min(seconds, MAX_SECONDS)) : null);
    }

    private static JsonNode parse(byte[] json) {
        try {
            return JsonMapper.shared().readTree(json);
        } catch (JacksonException quotesTheBody) {
            return MissingNode.getInstance();
        }
    }
}
