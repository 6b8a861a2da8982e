package dev.millrace.records.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A setting for punctuation, in which Java's escapes stand for what is hard to type: {@code \t}, {@code \n}. */
public record Mark(String text) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|[0-3]?[0-7]{1,2}|[btnfr\"'\\\\])");

    public static Mark parse(String setting) {
        if (setting.length() < 2) return new Mark(setting);
        return new Mark(ESCAPE.matcher(setting)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group().translateEscapes()
                                : Character.toString(Integer.parseInt(escape.group(1), 16)))));
    }
}
