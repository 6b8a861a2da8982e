package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** Carries a message's headers in one attribute, exactly and in order, through a flow that names none of them. */
final class AllHeaders {
    static final String ATTRIBUTE = ByteText.RAW_PREFIX + "kafka.headers";

    private AllHeaders() {}

    /** Such as {@code trace=0a1f,flag}: values are in hexadecimal, and a null one is left out. */
    static String text(Header[] headers) {
        var text = new StringJoiner(",");
        for (Header header : headers) {
            String name = URLEncoder.encode(header.key(), UTF_8);
            text.add(header.value() == null ? name : name + "=" + ByteText.HEX.text(header.value()));
        }
        return text.toString();
    }

    static List<Header> of(FlowFile file) {
        String text = file.attribute(ATTRIBUTE);
        if (text == null) return List.of();
        var headers = new ArrayList<Header>();
        try {
            for (String header : text.split(",", -1)) {
                String[] parts = header.split("=", 2);
                byte[] value = parts.length == 1 ? null : HexFormat.of().parseHex(parts[1]);
                headers.add(new RecordHeader(URLDecoder.decode(parts[0], UTF_8), value));
            }
        } catch (IllegalArgumentException e) {
            throw new BadDataException(
                    "the attribute " + ATTRIBUTE + " has been changed. Leave it alone, or remove it.", e);
        }
        return headers;
    }
}
