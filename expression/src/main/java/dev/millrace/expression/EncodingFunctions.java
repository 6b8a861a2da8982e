package dev.millrace.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Functions that escape, encode and hash. Text becomes bytes as UTF-8. */
final class EncodingFunctions {
    private static final UUID NO_NAMESPACE = new UUID(0, 0);

    private EncodingFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "escapeJson" -> escape(call, StringEscapeUtils::escapeJson);
            case "escapeXml" -> escape(call, StringEscapeUtils::escapeXml10);
            case "escapeCsv" -> escape(call, StringEscapeUtils::escapeCsv);
            case "escapeHtml3" -> escape(call, StringEscapeUtils::escapeHtml3);
            case "escapeHtml4" -> escape(call, StringEscapeUtils::escapeHtml4);
            case "unescapeJson" -> escape(call, StringEscapeUtils::unescapeJson);
            case "unescapeXml" -> escape(call, StringEscapeUtils::unescapeXml);
            // The library takes a lone quotation mark for a pair, and throws.
            case "unescapeCsv" -> escape(call, text -> text.length() < 2 ? text : StringEscapeUtils.unescapeCsv(text));
            case "unescapeHtml3" -> escape(call, StringEscapeUtils::unescapeHtml3);
            case "unescapeHtml4" -> escape(call, StringEscapeUtils::unescapeHtml4);
            case "urlEncode" -> call.mapsText(null, (text, scope) -> URLEncoder.encode(text, UTF_8));
            case "urlDecode" -> call.mapsText(null, (text, scope) -> urlDecode(text));
            case "base64Encode" ->
                call.mapsText(null, (text, scope) -> Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
            case "base64Decode" ->
                call.mapsText(null, (text, scope) -> decoded(Base64.getDecoder().decode(text)));
            case "hash" -> hash(call);
            case "UUID3" -> nameBasedUuid(call, "MD5", 3);
            case "UUID5" -> nameBasedUuid(call, "SHA-1", 5);
            default -> null;
        };
    }

    private static Node escape(Call call, UnaryOperator<String> escape) {
        return call.mapsText("", (text, scope) -> escape.apply(text));
    }

    /** Decodes to bytes first, one character for each, so that bytes which are not UTF-8 are noticed. */
    private static String urlDecode(String text) {
        var bytes = StandardCharsets.ISO_8859_1;
        return decoded(URLDecoder.decode(new String(text.getBytes(UTF_8), bytes), bytes)
                .getBytes(bytes));
    }

    private static String decoded(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("the decoded bytes are not UTF-8, and an expression holds only text", e);
        }
    }

    private static Node hash(Call call) {
        Eval<String> algorithm = call.prepared(0, name -> Digests.named(name).getAlgorithm());
        return call.mapsText(
                null,
                (text, scope) -> HexFormat.of()
                        .formatHex(Digests.named(algorithm.require(scope)).digest(text.getBytes(UTF_8))));
    }

    private static Node nameBasedUuid(Call call, String algorithm, long version) {
        Eval<UUID> namespace = call.prepared(0, UUID::fromString);
        return call.mapsText(null, (name, scope) -> {
            UUID space = namespace.getOr(scope, NO_NAMESPACE);
            return Digests.uuid(algorithm, version, space, name.getBytes(UTF_8)).toString();
        });
    }
}
