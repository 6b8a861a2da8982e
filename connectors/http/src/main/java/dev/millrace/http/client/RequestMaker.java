package dev.millrace.http.client;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.SettingException;
import dev.millrace.http.HeaderText;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import okhttp3.Headers;
import okhttp3.MultipartBody;
import okhttp3.Request;
import okhttp3.RequestBody;

/** Makes InvokeHTTP's request for a FlowFile. What cannot be sent throws {@link BadDataException}. */
final class RequestMaker {
    private static final String FIELD_PREFIX = "post:form:";
    private static final String USER_AGENT = "User-Agent";
    private static final Set<String> METHODS_WITH_BODY = Set.of("POST", "PUT", "PATCH");

    /** Left out even if the pattern matches: a former call's results, and what describes another message's body. */
    private static final Pattern NEVER_SENT = Pattern.compile(
            "path|failure\\.reason|(?i:content-length|transfer-encoding)|invokehttp\\.(status\\..*|response\\..*|request\\.url|tx\\.id|remote\\.dn|java\\..*)");

    private final RequestSettings settings;
    private final Expression<String> contentType;
    private final Map<String, Expression<String>> headers = new LinkedHashMap<>();
    private final Map<String, Expression<String>> fields = new LinkedHashMap<>();

    RequestMaker(RequestSettings settings) {
        this.settings = settings;
        settings.url().constant().ifPresent(url -> Urls.ofSetting(RequestSettings.URL, url));
        settings.extras().forEach((name, value) -> {
            if (name.startsWith(FIELD_PREFIX)) fields.put(name.substring(FIELD_PREFIX.length()), value);
            else headers.put(name, value);
        });
        contentType = Objects.requireNonNullElse(headers.remove("Content-Type"), settings.contentType());
        headers.keySet().forEach(HeaderText::checkProperty);
        if (!fields.isEmpty() && settings.sendsContent() && settings.partName() == null) {
            throw new SettingException(
                    RequestSettings.PART_NAME,
                    "a form with fields needs a name for the content's part. Give one, or set \""
                            + RequestSettings.SENDS_CONTENT + "\" to false.");
        }
    }

    static boolean sendsBody(String method) {
        return METHODS_WITH_BODY.contains(method);
    }

    String method(FlowFile file) {
        String method = settings.method().evaluate(file).strip().toUpperCase(Locale.ROOT);
        if (HeaderText.isToken(method)) return method;
        throw new BadDataException("The HTTP method is empty, or is not one word. Give one such as GET or POST.");
    }

    String url(FlowFile file) {
        return settings.url().evaluate(file).strip();
    }

    Request make(FlowFile file, String url, Instant now) {
        String method = method(file);
        Request.Builder request = new Request.Builder().url(Urls.parse(url)).headers(headers(file, now));
        RequestBody body = sendsBody(method) ? body(file) : null;
        if (body != null && settings.encoding() == RequestSettings.Encoding.GZIP) {
            body = Bodies.gzipped(body);
            request.header("Content-Encoding", "gzip");
        } else if (body != null && settings.chunked()) {
            body = Bodies.chunked(body);
        }
        return request.method(method, body).build();
    }

    private Headers headers(FlowFile file, Instant now) {
        var all = new Headers.Builder();
        headers.forEach((name, value) -> add(all, name, value.evaluate(file)));
        Pattern selected = settings.headerAttributes();
        if (selected != null) {
            file.attributes().forEach((name, value) -> {
                if (selected.matcher(name).matches()
                        && !NEVER_SENT.matcher(name).matches()) add(all, name, value);
            });
        }
        if (all.get(USER_AGENT) == null) {
            String agent =
                    settings.userAgent() == null ? "" : settings.userAgent().evaluate(file);
            add(all, USER_AGENT, agent.isBlank() ? "Millrace" : agent);
        }
        if (settings.sendsDate() && all.get("Date") == null) all.add("Date", now);
        return all.build();
    }

    private static void add(Headers.Builder headers, String name, String value) {
        String bare = value.strip();
        HeaderText.checkAscii(name, bare);
        headers.add(name, bare);
    }

    private RequestBody body(FlowFile file) {
        String partName = settings.partName() == null ? "" : settings.partName().evaluate(file);
        if (fields.isEmpty() && partName.isEmpty()) return settings.sendsContent() ? content(file) : RequestBody.EMPTY;
        var form = new MultipartBody.Builder().setType(MultipartBody.FORM);
        fields.forEach((name, value) -> form.addFormDataPart(name, value.evaluate(file)));
        if (settings.sendsContent()) {
            form.addFormDataPart(
                    partName, settings.partHasFilename() ? file.attribute(FlowFile.FILENAME) : null, content(file));
        }
        return form.build();
    }

    private RequestBody content(FlowFile file) {
        String type = contentType.evaluate(file).strip();
        return Bodies.of(file.content(), Bodies.type(type.isEmpty() ? "application/octet-stream" : type));
    }
}
