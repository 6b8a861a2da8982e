package dev.millrace.processors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.expression.Regex;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.IntFunction;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** What one of ReplaceText's strategies does to a line, or to all of the text. */
sealed interface Edit {
    /** Puts fixed text around the old, or in its place. It needs neither to decode the old text nor to hold it. */
    record Framing(byte[] before, boolean keepsText, byte[] after) implements Edit {
        static Framing around(String before, String after) {
            return new Framing(before.getBytes(UTF_8), true, after.getBytes(UTF_8));
        }

        static Framing instead(String text) {
            return new Framing(text.getBytes(UTF_8), false, new byte[0]);
        }

        void write(Content text, OutputStream out) throws IOException {
            out.write(before);
            if (keepsText) text.writeTo(out);
            out.write(after);
        }
    }

    /** Reads the text, and a line's break with it. */
    non-sealed interface Rewriting extends Edit {
        String apply(String text);
    }

    /** Stops a replacement that multiplies the text before it fills the heap. */
    static void checkGrowth(long length) {
        if (length > Runtime.getRuntime().maxMemory() / 8) {
            throw new BadDataException("The replacements make the text too large to hold in memory."
                    + " Evaluate it line by line, or give Millrace a larger heap.");
        }
    }

    static Rewriting literal(String search, String replacement) {
        if (search.isEmpty()) {
            throw new BadDataException(
                    "The Search Value is empty. Give it a text, or set the attributes that it uses.");
        }
        return text -> {
            int found = text.indexOf(search);
            if (found < 0) return text;
            var result = new StringBuilder(text.length() + replacement.length());
            int copied = 0;
            for (; found >= 0; found = text.indexOf(search, copied)) {
                checkGrowth(
                        result.append(text, copied, found).append(replacement).length());
                copied = found + search.length();
            }
            return result.append(text, copied, text.length()).toString();
        };
    }

    static Rewriting matches(Regex regex, Replacement replacement, FlowFile file) {
        Regex.Search search = regex.newSearch();
        IntFunction<@Nullable String> groups = search.match()::group;
        return text -> {
            if (!search.in(text).find()) return text;
            var result = new StringBuilder(text.length() + 32);
            int copied = 0;
            do {
                result.append(text, copied, search.match().start());
                replacement.appendTo(result, file, groups);
                checkGrowth(result.length());
                copied = search.match().end();
            } while (search.find());
            return result.append(text, copied, text.length()).toString();
        };
    }

    /** As {@link #matches}, for a pattern that is known to take all of the text, in every group. */
    static Rewriting everything(Replacement replacement, FlowFile file) {
        return text -> {
            var result = new StringBuilder(text.length() + 32);
            replacement.appendTo(result, file, group -> text);
            return result.toString();
        };
    }

    /** Fills in each <code>${name}</code> that is an attribute's; <code>$${name}</code> escapes one. */
    static Rewriting variables(FlowFile file) {
        var substitutor = new StringSubstitutor(file::attribute).setDisableSubstitutionInValues(true);
        return text -> text.contains("${") ? substitutor.replace(text) : text;
    }
}
