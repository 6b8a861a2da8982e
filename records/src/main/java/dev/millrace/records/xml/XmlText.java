package dev.millrace.records.xml;

import dev.millrace.api.record.MismatchException;
import org.jspecify.annotations.Nullable;

/** Writes the text of XML. */
public final class XmlText {
    private XmlText() {}

    /** @throws MismatchException if it has a character that XML 1.0 cannot hold */
    public static void escape(String text, boolean inAttribute, StringBuilder out) {
        int plain = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > '>' && c < 0xFFFE) continue;
            String escape = escapeOf(c, inAttribute);
            if (escape == null) continue;
            out.append(text, plain, i).append(escape);
            plain = i + 1;
        }
        if (plain == 0) out.append(text);
        else out.append(text, plain, text.length());
    }

    private static @Nullable String escapeOf(char c, boolean inAttribute) {
        return switch (c) {
            case '<' -> "&lt;";
            case '>' -> "&gt;";
            case '&' -> "&amp;";
            case '\r' -> "&#13;";
            case '"' -> inAttribute ? "&quot;" : null;
            case '\n', '\t' -> inAttribute ? "&#" + (int) c + ";" : null;
            default -> {
                if (c >= ' ' && c < 0xFFFE) yield null;
                throw new MismatchException(
                        "has the character U+%04X, which XML cannot hold. Remove it.".formatted((int) c));
            }
        };
    }

    static boolean isName(String name) {
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            boolean starts = Character.isLetter(c) || c == '_' || c == ':';
            if (!starts && !(i > 0 && (c == '-' || c == '.' || Character.isUnicodeIdentifierPart(c)) && c > ' '))
                return false;
        }
        return !name.isEmpty();
    }
}
