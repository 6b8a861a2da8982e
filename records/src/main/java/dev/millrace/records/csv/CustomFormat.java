package dev.millrace.records.csv;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import org.jspecify.annotations.Nullable;

/**
 * The punctuation of the custom format, which readers, writers and lookups include.
 *
 * @param separator What stands between two values: one character or several. Write {@code \t} for a tab.
 * @param quote The character around a value that holds separators or line breaks.
 * @param escape The character that makes the next one plain text, or makes n, r, t, b and f control characters. An
 *     empty string means that there is none.
 * @param comment A line that starts with this character is not a row.
 * @param trim Whether white space at both ends of each value is dropped.
 */
public record CustomFormat(
        @Property(SEPARATOR) @Default(",") @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
        Expression<Mark> separator,

        @Property(QUOTE) @Default("\"") @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
        Expression<Mark> quote,

        @Property(ESCAPE) @Default("\\") @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
        Expression<Mark> escape,

        @Property(COMMENT) @When(property = CsvFormat.PROPERTY, is = "CUSTOM") @Nullable
        Expression<Mark> comment,

        @Property("Trim Fields") @Default("true") @When(property = CsvFormat.PROPERTY, is = "CUSTOM")
        boolean trim) {
    static final String SEPARATOR = "Value Separator";
    static final String QUOTE = "Quote Character";
    static final String ESCAPE = "Escape Character";
    static final String COMMENT = "Comment Marker";

    /** The dialect if it is the same for every FlowFile, else null. Throws {@link SettingException} if it is wrong. */
    public @Nullable Dialect constant(CsvFormat format) {
        if (format != CsvFormat.CUSTOM) return format.dialect;
        boolean varies = separator.constant().isEmpty()
                || quote.constant().isEmpty()
                || escape.constant().isEmpty()
                || (comment != null && comment.constant().isEmpty());
        return varies ? null : build(FlowFile.create(Bytes.EMPTY, 0));
    }

    /** The custom dialect for one FlowFile. */
    public Dialect evaluate(FlowFile attributes) {
        try {
            return build(attributes);
        } catch (SettingException e) {
            throw forFlowFile(e);
        }
    }

    static BadDataException forFlowFile(SettingException wrong) {
        return new BadDataException(
                "\"" + wrong.property() + "\" is wrong for this FlowFile: " + wrong.getMessage(), wrong);
    }

    private Dialect build(FlowFile attributes) {
        Dialect usual = CsvFormat.CUSTOM.dialect;
        String separatorText = text(SEPARATOR, separator, attributes, usual.separator());
        String quoteText = character(QUOTE, quote, attributes, usual.quote(), separatorText);
        String escapeText = character(ESCAPE, escape, attributes, "", separatorText);
        String commentText = comment == null ? "" : character(COMMENT, comment, attributes, "", separatorText);
        if (commentText.equals(quoteText) || (!commentText.isEmpty() && commentText.equals(escapeText))) {
            throw new SettingException(COMMENT, commentText + " is the quote or escape character too. Change one.");
        }
        Dialect.Blanks blanks = trim ? Dialect.Blanks.TRIMMED : Dialect.Blanks.KEPT;
        return new Dialect(separatorText, quoteText, escapeText, commentText, "", blanks, false);
    }

    private static String character(
            String property, Expression<Mark> setting, FlowFile attributes, String ifEmpty, String separator) {
        String text = text(property, setting, attributes, ifEmpty);
        if (text.length() > 1) throw new SettingException(property, "\"" + text + "\" is not one character.");
        if (!text.isEmpty() && separator.contains(text)) {
            throw new SettingException(property, text + " is in the \"" + SEPARATOR + "\" too. Change one.");
        }
        return text;
    }

    private static String text(String property, Expression<Mark> setting, FlowFile attributes, String ifEmpty) {
        String text = setting.evaluate(attributes).text();
        if (text.contains("\n") || text.contains("\r")) {
            throw new SettingException(property, "a line break can only end a row. Choose another character.");
        }
        return text.isEmpty() ? ifEmpty : text;
    }
}
