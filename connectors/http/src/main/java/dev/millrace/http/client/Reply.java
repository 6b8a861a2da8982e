package dev.millrace.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.security.Principal;
import java.util.LinkedHashMap;
import java.util.Map;
import okhttp3.Handshake;
import okhttp3.MediaType;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Turns one of InvokeHTTP's responses into content and attributes. */
final class Reply {
    /** A server's word on the length is only a hint, so no more than this is set aside on it. */
    private static final long MAX_EXPECTED_SIZE = 1 << 20;

    private final Response response;
    private final ResponseSettings settings;
    private @Nullable Content content;

    Reply(Response response, ResponseSettings settings) {
        this.response = response;
        this.settings = settings;
    }

    /** The response as a FlowFile, made from one with no content yet. */
    FlowFile fill(FlowFile empty, Contents room) throws IOException {
        FlowFile file = empty.with(headers(""));
        String name = settings.naming() == ResponseSettings.Naming.URL_PATH ? nameInUrl() : null;
        if (name != null) file = file.with(FlowFile.FILENAME, name);
        if (settings.ignoresBody()) return file;
        ContentWriter body = room.newContent(Math.clamp(response.body().contentLength(), 0, MAX_EXPECTED_SIZE));
        body.readFrom(response.body().byteStream());
        content = body.finish();
        MediaType type = response.body().contentType();
        return (type == null ? file : file.with(FlowFile.MIME_TYPE, type.toString())).withContent(content);
    }

    /** The request, with what it is to learn of the response. Call {@link #fill} first, if at all. */
    FlowFile annotate(FlowFile request) throws IOException {
        FlowFile file = request;
        Expression<String> name = settings.bodyAttribute();
        if (!settings.ignoresBody() && (name != null || !response.isSuccessful())) {
            String attribute = name == null ? "" : name.evaluate(file);
            file = file.with(attribute.isEmpty() ? InvokeHTTP.RESPONSE_BODY : attribute, excerpt());
        }
        if (!settings.headersOnRequest()) return file;
        return file.with(headers(
                settings.headerPrefix() == null
                        ? ""
                        : settings.headerPrefix().evaluate(file).strip()));
    }

    private Map<String, String> headers(String prefix) {
        var attributes = new LinkedHashMap<String, String>();
        for (String name : response.headers().names()) {
            if (!name.isBlank()) attributes.put(prefix + name, String.join(", ", response.headers(name)));
        }
        attributes.remove(FlowFile.UUID_ATTRIBUTE);
        Handshake handshake = response.handshake();
        Principal server = handshake == null ? null : handshake.peerPrincipal();
        if (server != null) attributes.put(InvokeHTTP.REMOTE_DN, server.getName());
        return attributes;
    }

    /** The start of the body, ending on a whole character. */
    private String excerpt() throws IOException {
        MediaType type = response.body().contentType();
        CharsetDecoder decoder = (type == null ? UTF_8 : requireNonNull(type.charset(UTF_8)))
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
        try (InputStream in = content == null ? response.body().byteStream() : content.open()) {
            byte[] start = in.readNBytes(settings.bodyAttributeSize());
            CharBuffer text = CharBuffer.allocate((int) Math.ceil(start.length * (double) decoder.maxCharsPerByte()));
            decoder.decode(ByteBuffer.wrap(start), text, in.read() < 0);
            return text.flip().toString();
        }
    }

    /** From the URL that the flow gave: a server cannot choose the name by redirecting. */
    private @Nullable String nameInUrl() {
        var request = WebClient.firstRequest(response);
        if (!request.method().equals("GET")) return null;
        return request.url().encodedPathSegments().reversed().stream()
                .filter(part -> !part.isEmpty())
                .findFirst()
                .orElse(null);
    }
}
