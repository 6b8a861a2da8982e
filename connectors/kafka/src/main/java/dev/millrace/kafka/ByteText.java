package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * Carries keys and headers as named text, and back, without loss. What text cannot hold (bytes that are not in the
 * character set, a null, a repeated header) also goes in hexadecimal under {@code kafka.raw.NAME}. That copy is used only
 * while the text is unchanged, so a flow can edit the text and know nothing of it.
 *
 * @param charset null for hexadecimal
 */
record ByteText(@Nullable Charset charset) {
    static final String RAW_PREFIX = "kafka.raw.";
    static final ByteText HEX = new ByteText(null);
    static final ByteText UTF8 = new ByteText(UTF_8);

    private static final String NULL = "null";

    static ByteText of(KeyEncoding encoding) {
        return encoding == KeyEncoding.HEX ? HEX : UTF8;
    }

    /** Empty for null. */
    String text(byte @Nullable [] bytes) {
        if (bytes == null) return "";
        return charset == null ? HexFormat.of().formatHex(bytes) : new String(bytes, charset);
    }

    /** The raw copy that one value needs beside its text, or null if the text gives it back. */
    @Nullable
    String raw(byte @Nullable [] bytes, String text) {
        return bytes != null && (charset == null || Arrays.equals(bytes, bytes(text))) ? null : raw(bytes);
    }

    /** Each name with the text of its last value, and with a raw copy where one is needed. */
    Map<String, String> toText(Iterable<Header> headers, Predicate<String> wanted, String prefix) {
        var values = new LinkedHashMap<String, List<byte @Nullable []>>();
        for (Header header : headers) {
            if (wanted.test(header.key())) {
                values.computeIfAbsent(prefix + header.key(), name -> new ArrayList<>(1))
                        .add(header.value());
            }
        }
        var named = new LinkedHashMap<String, String>();
        values.forEach((name, all) -> {
            String text = text(all.getLast());
            String raw = all.size() == 1
                    ? raw(all.getLast(), text)
                    : all.stream().map(ByteText::raw).collect(Collectors.joining(","));
            named.put(name, text);
            if (raw != null) named.put(RAW_PREFIX + name, raw);
        });
        return named;
    }

    /** The reverse of {@link #toText}. */
    List<Header> toHeaders(Map<String, ? extends @Nullable String> named, Predicate<String> wanted) {
        var headers = new ArrayList<Header>();
        named.forEach((name, text) -> {
            if (name.startsWith(RAW_PREFIX) || !wanted.test(name)) return;
            for (byte[] value : values(text, named.get(RAW_PREFIX + name))) headers.add(new RecordHeader(name, value));
        });
        return headers;
    }

    /** The values that a text stands for: those of its raw copy if that still fits, or else its own bytes. */
    List<byte @Nullable []> values(@Nullable String text, @Nullable String raw) {
        if (raw != null) {
            var exact = new ArrayList<byte @Nullable []>();
            for (String value : raw.split(",", -1)) exact.add(value.equals(NULL) ? null : HEX.bytes(value));
            if (text(exact.getLast()).equals(Objects.requireNonNullElse(text, ""))) {
                return Collections.unmodifiableList(exact);
            }
        }
        return Collections.singletonList(text == null ? null : bytes(text));
    }

    private byte[] bytes(String text) {
        if (charset != null) return text.getBytes(charset);
        try {
            return HexFormat.of().parseHex(text);
        } catch (IllegalArgumentException e) {
            throw new BadDataException("\"" + text + "\" should be bytes in hexadecimal, two digits for each.", e);
        }
    }

    private static String raw(byte @Nullable [] bytes) {
        return bytes == null ? NULL : HEX.text(bytes);
    }
}
