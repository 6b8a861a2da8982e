package dev.millrace.processors.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.tika.detect.DefaultEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.metadata.HttpHeaders;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.mime.MediaType;
import org.apache.tika.mime.MimeTypeException;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.mime.MimeTypesFactory;
import org.jspecify.annotations.Nullable;

/** Tells what some content is from its first bytes, with Apache Tika. Any thread may use it. */
final class MimeDetector {
    /** @param charset null unless it is text */
    record Finding(String type, String extension, @Nullable String charset) {}

    private static final int SHORT = 1024;
    private static final Pattern RANGE = Pattern.compile("offset=\"(\\d+):(\\d+)\"");

    private final MimeTypes types;
    /** Tika searches all of a signature's range of offsets, even beyond the content's end. These ranges end sooner. */
    private final MimeTypes typesForShort;

    private final EncodingDetector encodings = new DefaultEncodingDetector();

    /** @param custom further types, in Tika's XML */
    MimeDetector(boolean withPreset, byte @Nullable [] custom) throws IOException {
        List<String> preset = withPreset
                ? List.of(read(MimeTypes.class, "tika-mimetypes.xml"), read(MimeDetector.class, "mime-types.xml"))
                : List.of();
        types = parse(custom, preset);
        typesForShort =
                parse(custom, preset.stream().map(MimeDetector::withShortRanges).toList());
    }

    private static String read(Class<?> neighbour, String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String withShortRanges(String xml) {
        return RANGE.matcher(xml).replaceAll(range -> {
            int first = Integer.parseInt(range.group(1));
            int last = Math.min(Integer.parseInt(range.group(2)), Math.max(first, SHORT));
            return "offset=\"" + first + ":" + last + "\"";
        });
    }

    private static MimeTypes parse(byte @Nullable [] custom, List<String> preset) throws IOException {
        var lists = new ArrayList<InputStream>();
        if (custom != null) lists.add(new ByteArrayInputStream(custom));
        for (String xml : preset) lists.add(new ByteArrayInputStream(xml.getBytes(UTF_8)));
        try {
            return MimeTypesFactory.create(lists.toArray(new InputStream[0]));
        } catch (MimeTypeException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new BadDataException(
                    "The Custom MIME Configuration is not a list of types in Tika's XML: " + cause.getMessage(), e);
        }
    }

    Finding identify(Content content, @Nullable String filename) throws IOException {
        var hints = new Metadata();
        if (filename != null) hints.set(TikaCoreProperties.RESOURCE_NAME_KEY, filename);
        Bytes head =
                content.slice(0, Math.min(content.size(), types.getMinLength())).bytes();
        MediaType type = (content.size() <= SHORT ? typesForShort : types).detect(head.open(), hints);
        hints.set(HttpHeaders.CONTENT_TYPE, type.toString());
        Charset charset = type.getType().equals("text") ? encodings.detect(head.open(), hints) : null;
        String name = type.getBaseType().toString();
        return new Finding(name, extension(name), charset == null ? null : charset.name());
    }

    private String extension(String type) {
        try {
            var known = types.getRegisteredMimeType(type);
            return known == null ? "" : known.getExtension();
        } catch (MimeTypeException e) {
            throw new IllegalStateException("Tika refuses a type of its own: " + type, e);
        }
    }
}
