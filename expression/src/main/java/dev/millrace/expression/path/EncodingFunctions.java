package dev.millrace.expression.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.expression.Digests;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions between text and bytes, and those that hash. */
final class EncodingFunctions {
    private static final UUID NO_NAMESPACE = new UUID(0, 0);

    private EncodingFunctions() {}

    static Term toText(Call call) {
        Call.Argument<Charset> charset = call.prepared(1, EncodingFunctions::charset);
        return call.mapValues((value, root, here) -> {
            if (!(value instanceof byte[] bytes)) return Texts.spelledOut(value);
            return decode(call, bytes, Objects.requireNonNullElse(charset.get(root, here), UTF_8));
        });
    }

    static Term toBytes(Call call) {
        Call.Argument<Charset> charset = call.prepared(1, EncodingFunctions::charset);
        return call.mapValues((value, root, here) -> {
            if (!(value instanceof String text)) throw call.refuse(value, "text");
            Charset target = Objects.requireNonNullElse(charset.get(root, here), UTF_8);
            if (!target.canEncode() || !target.newEncoder().canEncode(text)) {
                throw call.refuse(value, "text that " + target + " can hold");
            }
            return text.getBytes(target);
        });
    }

    /** Text gives text, and bytes give bytes. */
    static Term base64(Call call, UnaryOperator<byte[]> code) {
        return call.mapValues((value, root, here) -> {
            try {
                return switch (value) {
                    case byte[] bytes -> code.apply(bytes);
                    case String text -> decode(call, code.apply(text.getBytes(UTF_8)), UTF_8);
                    default -> throw call.refuse(value, "text or bytes");
                };
            } catch (IllegalArgumentException e) {
                throw call.refuse(value, "Base64");
            }
        });
    }

    static Term hash(Call call) {
        Call.Argument<String> algorithm = call.prepared(
                1, name -> name.isEmpty() ? null : Digests.named(name).getAlgorithm());
        return call.mapValues((value, root, here) -> {
            String name = algorithm.get(root, here);
            if (name == null) throw new BadDataException("hash was given no algorithm. Name one, such as 'SHA-256'.");
            return HexFormat.of().formatHex(Digests.named(name).digest(bytesOf(value, Texts::of)));
        });
    }

    static Term uuid5(Call call) {
        Call.Argument<UUID> namespace = call.prepared(1, text -> {
            try {
                return UUID.fromString(text);
            } catch (IllegalArgumentException e) {
                throw new BadDataException(
                        Texts.quoted(text) + " is not a namespace. Write a UUID, or leave it out.", e);
            }
        });
        return call.mapValues(
                uuid5(NO_NAMESPACE, ""),
                (value, root, here) ->
                        uuid5(Objects.requireNonNullElse(namespace.get(root, here), NO_NAMESPACE), value));
    }

    private static String uuid5(UUID namespace, Object name) {
        return Digests.uuid("SHA-1", 5, namespace, bytesOf(name, Texts::spelledOut))
                .toString();
    }

    private static byte[] bytesOf(Object value, Function<Object, String> text) {
        return value instanceof byte[] bytes ? bytes : text.apply(value).getBytes(UTF_8);
    }

    private static String decode(Call call, byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new BadDataException(
                    "%s met bytes that are not %s text. Keep them as bytes, or name their character set in toString."
                            .formatted(call.name(), charset),
                    e);
        }
    }

    private static @Nullable Charset charset(String name) {
        try {
            return name.isEmpty() ? null : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new BadDataException(
                    "there is no character set " + Texts.quoted(name) + ". Write one such as 'UTF-8'.", e);
        }
    }
}
