package dev.millrace.flow.yaml;

import java.util.regex.Pattern;

/** Spells text so that it is read back the same, by Millrace and by tools that give plain scalars a type. */
final class Scalars {
    private static final Pattern NOT_PLAIN =
            Pattern.compile("^[-?:,\\[\\]{}#&*!|>'\"%@`\\s]|[\\s:]\\z|: | #|^\\.\\.\\.|^(<<|=|~|)\\z");
    private static final Pattern NOT_PLAIN_IN_BRACKETS = Pattern.compile("[,\\[\\]{}?]");
    private static final Pattern SURVIVES_AS_TYPED =
            Pattern.compile("true|false|0|-?[1-9]\\d{0,14}|-?(0|[1-9]\\d{0,7})\\.\\d{0,3}[1-9]");
    private static final Pattern TYPED_ELSEWHERE = Pattern.compile(
            "(?i)null|true|false|yes|no|on|off|[-+]?(\\.inf|\\.nan|0[xob][\\w]+|[\\d_:]*+\\.?[\\d_]*+(e[-+]?\\d+)?)|\\d{4}-\\d\\d?-\\d\\d?([T ].*)?");

    private Scalars() {}

    static String oneLine(String text, boolean inBrackets) {
        if (SURVIVES_AS_TYPED.matcher(text).matches()) return text;
        boolean printable = text.codePoints().allMatch(Scalars::isPrintable);
        if (printable && isPlain(text, inBrackets)) return text;
        boolean needsEscapes = text.contains("\"") || text.contains("\\");
        return printable && needsEscapes ? "'" + text.replace("'", "''") + "'" : escaped(text);
    }

    /** Whether it has several lines that can be written as they are, with nothing that an editor would trim. */
    static boolean fitsBlock(String text) {
        return text.contains("\n")
                && !Character.isWhitespace(text.charAt(0))
                && !text.endsWith("\n\n")
                && !(text + "\n").contains(" \n")
                && !(text + "\n").contains("\t\n")
                && text.codePoints().allMatch(point -> point == '\n' || point == '\t' || isPrintable(point));
    }

    static String block(String text, String margin) {
        var out = new StringBuilder(text.endsWith("\n") ? "|" : "|-");
        text.lines()
                .forEach(line ->
                        out.append('\n').append(line.isEmpty() ? "" : margin).append(line));
        return out.toString();
    }

    private static boolean isPlain(String text, boolean inBrackets) {
        return !NOT_PLAIN.matcher(text).find()
                && !(inBrackets && NOT_PLAIN_IN_BRACKETS.matcher(text).find())
                && (text.equals(".") || !TYPED_ELSEWHERE.matcher(text).matches());
    }

    private static String escaped(String text) {
        var out = new StringBuilder("\"");
        text.codePoints()
                .forEach(point -> out.append(
                        switch (point) {
                            case '"' -> "\\\"";
                            case '\\' -> "\\\\";
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            case '\t' -> "\\t";
                            default ->
                                isPrintable(point)
                                        ? Character.toString(point)
                                        : (point > 0xFFFF ? "\\U%08X" : "\\u%04X").formatted(point);
                        }));
        return out.append('"').toString();
    }

    /** What a reviewer could not see is not. */
    private static boolean isPrintable(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            case Character.SPACE_SEPARATOR -> point == ' ';
            default -> true;
        };
    }
}
