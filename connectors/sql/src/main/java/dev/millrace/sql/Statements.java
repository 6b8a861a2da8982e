package dev.millrace.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.records.sql.Lexicon;
import dev.millrace.records.sql.SqlTemplate;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the first word of a statement tells of it. */
final class Statements {
    /** Far more than any database takes in one statement by default. */
    private static final long MOST_BYTES = 64 << 20;

    private static final String LEAD = "(?is)(?:[\\s(]++|--[^\\n]*+|/\\*.*?\\*/){0,100}+";
    private static final Pattern QUERY = Pattern.compile(LEAD + "(?:select|with|values|table)\\b");
    private static final Pattern CHANGE = Pattern.compile(LEAD + "(?:insert|update|delete|merge|replace|upsert)\\b");
    private static final Pattern NOTHING = Pattern.compile(LEAD);
    private static final Pattern ANOTHER = Pattern.compile(";\\s*+\\S");

    private Statements() {}

    static boolean isQuery(String sql) {
        return QUERY.matcher(sql).lookingAt();
    }

    /** Whether it is surely one change of rows, which commits nothing by itself as DDL and procedures may. */
    static boolean canBeUndone(String sql) {
        return CHANGE.matcher(sql).lookingAt()
                && (sql.indexOf(';') < 0 || !ANOTHER.matcher(sql).find());
    }

    /** Whether more follows a query or a change. Other statements may hold semicolons of their own, as triggers do. */
    static boolean isSeveral(String sql, Lexicon lexicon) {
        if (sql.indexOf(';') < 0 || !(isQuery(sql) || CHANGE.matcher(sql).lookingAt())) return false;
        return lexicon.statements(sql).stream()
                .skip(1)
                .anyMatch(rest -> !NOTHING.matcher(rest).matches());
    }

    static @Nullable SqlTemplate template(@Nullable Expression<String> setting, boolean escapesValues) {
        return setting == null ? null : new SqlTemplate(setting, escapesValues);
    }

    static boolean fits(FlowFile file) {
        return file.content().size() <= MOST_BYTES;
    }

    /** The statement for a FlowFile: the template's, or without one the content. */
    static String of(@Nullable SqlTemplate template, FlowFile file, Session session) throws SQLException, IOException {
        String sql = template == null ? read(file) : template.evaluate(file, session.lexicon());
        if (sql.isBlank())
            throw new BadDataException("There is no SQL to run. Give it as a property, or as the content.");
        return sql;
    }

    /** The statement that is a FlowFile's content. */
    static String read(FlowFile file) throws IOException {
        if (!fits(file)) {
            throw new BadDataException("The content is over 64 MB, which is too long for a statement. Split it.");
        }
        try {
            String sql = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(file.content().bytes().toArray()))
                    .toString();
            return sql.startsWith("\uFEFF") ? sql.substring(1) : sql;
        } catch (CharacterCodingException e) {
            throw new BadDataException("The content is not SQL in UTF-8. Convert its character set first.");
        }
    }
}
