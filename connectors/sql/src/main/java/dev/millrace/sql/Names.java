package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names of tables and columns, as SQL spells them. */
final class Names {
    private static final Pattern PART =
            Pattern.compile("[\\p{L}\\p{N}_$]++|\"[^\"\\\\?]++\"|`[^`\\\\?]++`|\\[[\\p{L}\\p{N}_$ ]++]");
    private static final Pattern QUALIFIED = Pattern.compile("(?:%s)(?:\\.(?:%1$s)){0,3}".formatted(PART.pattern()));
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private Names() {}

    /** The author of a flow may write any SQL for a name, but data may only name things. */
    static String checked(String text, Expression<String> source) {
        if (source.constant().isEmpty() && !QUALIFIED.matcher(text.strip()).matches()) {
            throw new BadDataException(
                    "%s gives \"%s\", which is not the name of a table or column. Check the attributes."
                            .formatted(source.text(), text));
        }
        return text.strip();
    }

    /** The names in a list with commas, each {@linkplain #checked checked}; none if the setting is not set. */
    static List<String> list(@Nullable Expression<String> source, FlowFile file) {
        if (source == null) return List.of();
        return split(source.evaluate(file)).stream()
                .map(name -> name.equals("*") ? name : checked(name, source))
                .toList();
    }

    static List<String> split(@Nullable String list) {
        if (list == null) return List.of();
        return Stream.of(list.split(",", -1))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** The parts of a name such as {@code shop."Order Lines"}, without their quotes; none if it is not a name. */
    static List<String> parts(String name) {
        if (!QUALIFIED.matcher(name).matches()) return List.of();
        return PART.matcher(name)
                .results()
                .map(part -> part.group())
                .map(part -> "\"`[".indexOf(part.charAt(0)) < 0 ? part : part.substring(1, part.length() - 1))
                .toList();
    }

    /** The last of the {@link #parts}, or the text itself if it is not a name. */
    static String last(String name) {
        List<String> parts = parts(name);
        return parts.isEmpty() ? name : parts.getLast();
    }

    /**
     * How one database spells names.
     *
     * @param quote blank if it has none
     * @param folding what it makes of a name without quotes
     */
    record Style(String quote, UnaryOperator<String> folding) {
        static Style of(DatabaseMetaData database) throws SQLException {
            UnaryOperator<String> folding = UnaryOperator.identity();
            if (database.storesLowerCaseIdentifiers()) folding = name -> name.toLowerCase(Locale.ROOT);
            if (database.storesUpperCaseIdentifiers()) folding = name -> name.toUpperCase(Locale.ROOT);
            return new Style(database.getIdentifierQuoteString().strip(), folding);
        }

        String spell(List<String> parts, boolean quoted) {
            return parts.stream().map(part -> spell(part, quoted)).collect(Collectors.joining("."));
        }

        /** A name as the database stores it, in quotes if they are wanted or needed. */
        String spell(String name, boolean quoted) {
            boolean plain = PLAIN.matcher(name).matches();
            if (plain && (quote.isEmpty() || (!quoted && folding.apply(name).equals(name)))) return name;
            if (quote.isEmpty()) {
                throw new BadDataException("The name \"" + name + "\" needs quotes, and the database has none.");
            }
            return quote + name.replace(quote, quote + quote) + quote;
        }
    }
}
