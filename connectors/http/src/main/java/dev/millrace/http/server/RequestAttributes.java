package dev.millrace.http.server;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.eclipse.jetty.http.HttpCookie;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Describes a request in the attributes that NiFi's HandleHttpRequest writes. */
final class RequestAttributes {
    private static final String URL_ENCODED_FORM = "application/x-www-form-urlencoded";
    private static final int MAX_FORM_SIZE = 1 << 20;

    private final Exchange exchange;
    private final Request request;
    private final Map<String, String> attributes = HashMap.newHashMap(32);
    private final Set<String> parameters;
    private final Charset charset;

    private RequestAttributes(Exchange exchange, Charset defaultCharset, Set<String> parameters) {
        this.exchange = exchange;
        this.request = exchange.request();
        this.parameters = parameters;
        String type = exchange.header("Content-Type");
        String declared = type == null ? null : MimeTypes.getCharsetFromContentType(type);
        put(FlowFile.MIME_TYPE, type);
        put("http.character.encoding", declared);
        this.charset = declared == null ? defaultCharset : Charset.forName(declared, defaultCharset);
    }

    /** @param parameters the names of the query's and the form's fields to give as {@code http.param.NAME} */
    static Map<String, String> of(Exchange exchange, List<Part> parts, Charset defaultCharset, Set<String> parameters)
            throws IOException {
        var described = new RequestAttributes(exchange, defaultCharset, parameters);
        described.addRequestLine();
        described.addConnection();
        described.addHeaders();
        described.addQuery();
        if (!parameters.isEmpty()) described.addFormFields(parts);
        return described.attributes;
    }

    private void addRequestLine() {
        put(HandleHttpRequest.METHOD, exchange.method());
        put(HandleHttpRequest.URI, request.getHttpURI().getPath());
        put(HandleHttpRequest.URL, exchange.url());
        put("http.protocol", request.getConnectionMetaData().getProtocol());
        put("http.servlet.path", exchange.path());
        put("http.context.path", "");
        put("http.dispatcher.type", "REQUEST");
        put("http.server.name", Request.getServerName(request));
        put("http.server.port", Integer.toString(Request.getServerPort(request)));
    }

    private void addConnection() {
        put(HandleHttpRequest.CALLER, exchange.caller());
        put("http.remote.host", exchange.caller());
        put("http.local.addr", Request.getLocalAddr(request));
        if (request.getConnectionMetaData().getLocalSocketAddress() instanceof InetSocketAddress local) {
            put("http.local.name", Request.getHostName(local));
        }
        X509Certificate certificate = exchange.certificate();
        if (certificate == null) return;
        put(HandleHttpRequest.SUBJECT, Certificates.subject(certificate));
        put(HandleHttpRequest.ISSUER, Certificates.issuer(certificate));
        Certificates.addAlternativeNames(certificate, "http.certificate.sans.", attributes);
    }

    private void addHeaders() {
        exchange.headers().forEach((name, value) -> put("http.headers." + name, value));
        put("http.locale", Request.getLocales(request).getFirst().toString());
        for (HttpCookie cookie : Request.getCookies(request)) {
            String prefix = "http.cookie." + cookie.getName();
            put(prefix + ".value", cookie.getValue());
            put(prefix + ".max.age", Long.toString(cookie.getMaxAge()));
            put(prefix + ".secure", Boolean.toString(cookie.isSecure()));
        }
    }

    private void addQuery() {
        String query = request.getHttpURI().getQuery();
        if (query == null) return;
        put(HandleHttpRequest.QUERY, decode(query));
        forEachField(query, (name, value) -> {
            put("http.query.param." + name, value);
            addParameter(name, value);
        });
    }

    private void addFormFields(List<Part> parts) throws IOException {
        for (Part part : parts) {
            String name = part.attributes().get("http.multipart.name");
            if (exchange.mediaType().equals(URL_ENCODED_FORM)) {
                forEachField(text(part.content()), this::addParameter);
            } else if (name != null
                    && parameters.contains(name)
                    && !part.attributes().containsKey("http.multipart.filename")) {
                addParameter(name, text(part.content()));
            }
        }
    }

    private String text(Content fields) throws IOException {
        if (fields.size() > MAX_FORM_SIZE) {
            throw new BadDataException("The form's fields take more than " + new DataSize(MAX_FORM_SIZE)
                    + ". Send large values as files.");
        }
        return new String(fields.bytes().toArray(), charset);
    }

    private void addParameter(String name, String value) {
        if (parameters.contains(name)) attributes.putIfAbsent("http.param." + name, value);
    }

    private void forEachField(String encoded, BiConsumer<String, String> action) {
        for (String field : encoded.split("&")) {
            String[] halves = field.split("=", 2);
            if (!field.isEmpty()) action.accept(decode(halves[0]), halves.length == 1 ? "" : decode(halves[1]));
        }
    }

    private String decode(String encoded) {
        try {
            String text = URLDecoder.decode(encoded, charset);
            if (text.indexOf('\uFFFD') < 0) return text;
        } catch (IllegalArgumentException e) {
            throw new BadDataException(
                    "The query or form has a % without two hexadecimal digits after it. Write a % as %25.", e);
        }
        throw new BadDataException(
                "The query or form is not in " + charset + ". Encode it so, or name its charset in Content-Type.");
    }

    private void put(String name, @Nullable String value) {
        if (value != null) attributes.put(name, value);
    }
}
