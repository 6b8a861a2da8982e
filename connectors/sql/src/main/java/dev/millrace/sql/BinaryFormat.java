package dev.millrace.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.record.MismatchException;
import dev.millrace.api.setting.Choice;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/** How text stands for the bytes of a binary column. */
public enum BinaryFormat {
    /** The bytes are the text's own, in UTF-8. */
    @Choice("UTF-8")
    TEXT,
    /** Two hexadecimal digits for each byte. */
    @Choice("Hexadecimal")
    HEXADECIMAL,
    /** Base64, with its standard alphabet. */
    @Choice("Base64")
    BASE64;

    byte[] decode(String text) {
        try {
            return switch (this) {
                case TEXT -> text.getBytes(UTF_8);
                case HEXADECIMAL -> HexFormat.of().parseHex(text);
                case BASE64 -> Base64.getDecoder().decode(text);
            };
        } catch (IllegalArgumentException e) {
            throw new MismatchException("is not %s (%s). Correct the value or its format."
                    .formatted(name().toLowerCase(Locale.ROOT), e.getMessage()));
        }
    }
}
