package dev.millrace.http.server;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content.Source;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Reads a request's body within a step's limits: whole, or as the parts of a form. */
final class BodyReader {
    private static final String FORM = "multipart/form-data";
    private static final int MAX_PARTS = 1000;
    private static final int GZIP_BUFFER = 8 << 10;

    private final ServerSettings settings;
    private final @Nullable Throttle throttle;

    BodyReader(ServerSettings settings, @Nullable DataSize perSecond) {
        this.settings = settings;
        this.throttle = perSecond == null ? null : new Throttle(perSecond);
    }

    static boolean isForm(Exchange exchange) {
        return exchange.mediaType().equals(FORM);
    }

    Content read(Exchange exchange, boolean gzipped, Spool spool) throws IOException {
        boolean limitedAsForm = isForm(exchange)
                && settings.formLimit().bytes() < settings.bodyLimit().bytes();
        DataSize limit = limitedAsForm ? settings.formLimit() : settings.bodyLimit();
        String setting = limitedAsForm ? ServerSettings.FORM_LIMIT : ServerSettings.BODY_LIMIT;
        long length = exchange.request().getLength();
        if (length > limit.bytes()) throw tooLarge(limit, setting);
        InputStream sent = new Measured(Request.asInputStream(exchange.request()), limit, setting, throttle);
        if (!gzipped) return spool.store(sent, length);
        try (InputStream plain = new GZIPInputStream(sent, GZIP_BUFFER)) {
            return spool.store(new Measured(plain, limit, setting, null), -1);
        }
    }

    List<Part> formParts(Exchange exchange, Content body, Spool spool) throws IOException {
        try (MultiPartFormData.Parts form = parse(exchange.request(), body)) {
            if (form.size() == 0) throw new BadDataException("The form has no parts.");
            var parts = new ArrayList<Part>();
            for (MultiPart.Part part : form) {
                try (InputStream in = Source.asInputStream(part.createContentSource())) {
                    Content content = spool.store(in, part.getLength());
                    parts.add(new Part(content, attributes(part, content.size(), parts.size() + 1, form.size())));
                }
            }
            return parts;
        }
    }

    private MultiPartFormData.Parts parse(Request request, Content body) throws IOException {
        MultiPartConfig limits = new MultiPartConfig.Builder()
                .location(Path.of(System.getProperty("java.io.tmpdir")))
                .maxParts(MAX_PARTS)
                .maxSize(-1)
                .maxPartSize(-1)
                .maxMemoryPartSize(settings.partBuffer().bytes())
                .useFilesForPartsWithoutFileName(true)
                .build();
        try (InputStream in = body.open()) {
            return MultiPartFormData.getParts(
                    Source.from(in), request, request.getHeaders().get(HttpHeader.CONTENT_TYPE), limits);
        } catch (RuntimeException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadDataException(
                    "The multipart form cannot be read: " + cause.getMessage()
                            + ". Check that it is whole, and its boundary.",
                    e);
        }
    }

    private static Map<String, String> attributes(MultiPart.Part part, long size, int number, int count) {
        var attributes = new LinkedHashMap<String, @Nullable String>();
        for (HttpField header : part.getHeaders())
            attributes.put("http.headers.multipart." + header.getName(), header.getValue());
        attributes.put("http.multipart.size", Long.toString(size));
        attributes.put("http.multipart.content.type", part.getHeaders().get(HttpHeader.CONTENT_TYPE));
        attributes.put("http.multipart.name", part.getName());
        attributes.put("http.multipart.filename", part.getFileName());
        attributes.put("http.multipart.fragments.sequence.number", Integer.toString(number));
        attributes.put("http.multipart.fragments.total.number", Integer.toString(count));
        attributes.values().removeIf(Objects::isNull);
        return attributes;
    }

    private static Refusal tooLarge(DataSize limit, String setting) {
        return new Refusal(
                HttpStatus.PAYLOAD_TOO_LARGE_413,
                "The body has more than " + limit + ". Send less, or raise \"" + setting + "\".");
    }

    private static final class Measured extends BulkStream {
        private final InputStream in;
        private final DataSize limit;
        private final String setting;
        private final @Nullable Throttle throttle;
        private long total;

        Measured(InputStream in, DataSize limit, String setting, @Nullable Throttle throttle) {
            this.in = in;
            this.limit = limit;
            this.setting = setting;
            this.throttle = throttle;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            if (count <= 0) return count;
            total += count;
            if (total > limit.bytes()) throw tooLarge(limit, setting);
            if (throttle != null) throttle.pass(count);
            return count;
        }

        /** Java 21's gzip reader looks for a further member only if this promises more, and would drop the rest. */
        @Override
        public int available() {
            return 1;
        }
    }
}
