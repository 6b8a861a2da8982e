package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.api.Spelling;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Puts Calcite's complaints into the project's form: where, what, and what to do. */
final class CalciteErrors {
    private static final Pattern UNKNOWN_COLUMN = Pattern.compile("Column '(.*)' not found in .*");
    private static final Pattern OWN_POSITION = Pattern.compile("(?s),? at line \\d+, column \\d+.*");
    private static final int LONGEST_DETAIL = 300;
    private static final int MOST_NAMES = 30;

    private CalciteErrors() {}

    static SyntaxException unparsed(String sql, SqlParseException failure) {
        if (failure.getCause() instanceof StackOverflowError) return tooDeep(sql);
        SqlParserPos place = Objects.requireNonNullElse(failure.getPos(), SqlParserPos.ZERO);
        String detail = OWN_POSITION.matcher(firstLine(failure)).replaceFirst("");
        return at(
                sql,
                place,
                "the SQL does not parse: " + detail,
                "Put text in 'single quotes', and a column whose name is a keyword in \"double quotes\". End with no semicolon.");
    }

    static SyntaxException tooDeep(String sql) {
        return at(sql, SqlParserPos.ZERO, "the SQL is nested too deeply", "Simplify it.");
    }

    static SyntaxException invalid(
            String sql, CalciteContextException failure, List<String> tables, List<Schema> schemas) {
        var place = new SqlParserPos(
                failure.getPosLine(), failure.getPosColumn(), failure.getEndPosLine(), failure.getEndPosColumn());
        String detail = firstLine(Objects.requireNonNullElse(failure.getCause(), failure));
        Matcher unknown = UNKNOWN_COLUMN.matcher(detail);
        if (!unknown.matches()) {
            return at(
                    sql,
                    place,
                    detail,
                    tables.size() == 1
                            ? "The one table is FLOWFILE, and its columns have the types of the reader's schema."
                            : "The tables are " + String.join(" and ", tables) + ", with their readers' fields.");
        }
        List<String> names = schemas.stream()
                .flatMap(schema -> schema.fields().stream())
                .map(Field::name)
                .distinct()
                .toList();
        String column = unknown.group(1);
        if (names.contains(column) && tables.size() > 1) {
            return at(
                    sql,
                    place,
                    "this table has no column \"%s\"".formatted(column),
                    "If its FlowFile can be empty or lack the field, give its reader a schema.");
        }
        String advice = Spelling.nearest(column, names)
                .map("Did you mean \"%s\"?"::formatted)
                .orElseGet(() -> "The fields are %s%s."
                        .formatted(
                                names.stream().limit(MOST_NAMES).toList(),
                                names.size() > MOST_NAMES ? " and more" : ""));
        return at(sql, place, "there is no column \"%s\"".formatted(column), advice);
    }

    static SyntaxException at(String sql, SqlParserPos place, String problem, String advice) {
        int offset = 0;
        for (int line = 1; line < place.getLineNum() && sql.indexOf('\n', offset) >= 0; line++) {
            offset = sql.indexOf('\n', offset) + 1;
        }
        int length =
                place.getEndLineNum() == place.getLineNum() ? place.getEndColumnNum() - place.getColumnNum() + 1 : 1;
        return new SyntaxException(problem, sql, offset + Math.max(0, place.getColumnNum() - 1), length, advice);
    }

    static BadDataException unplanned(Throwable failure) {
        // The code generator describes the plan, and keeps the reason as a suppressed exception.
        Throwable reason = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure;
        return new BadDataException(
                "it cannot be run on these records (%s). Check that each expression fits its columns' types, and add a CAST where one does not."
                        .formatted(firstLine(rootCause(reason))),
                failure);
    }

    /** What to throw for a failure while rows were being computed. Trouble with the disk is not the data's fault. */
    static RuntimeException failed(Throwable failure, OptionalLong record) throws IOException {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UncheckedIOException io) throw requireNonNull(io.getCause());
            if (cause instanceof BadDataException || cause instanceof OutageException) return (RuntimeException) cause;
        }
        Throwable cause = rootCause(failure);
        String problem = switch (cause) {
            case NumberFormatException e -> "a value is not a number of the type needed (" + firstLine(e) + ")";
            case ArithmeticException e -> "a calculation has no exact result (" + firstLine(e) + ")";
            default -> "a value does not suit its expression (" + firstLine(cause) + ")";
        };
        String place = record.isPresent() ? "at record " + record.getAsLong() + ", " : "";
        return new BadDataException(
                place + problem + ". Correct the value, or allow for it with CASE or CAST.", failure);
    }

    private static Throwable rootCause(Throwable failure) {
        return failure.getCause() == null ? failure : rootCause(failure.getCause());
    }

    private static String firstLine(Throwable failure) {
        String message = Objects.requireNonNullElse(
                failure.getMessage(), failure.getClass().getSimpleName());
        String line = message.lines().findFirst().orElse("").strip().replaceFirst("\\.$", "");
        return line.length() > LONGEST_DETAIL ? line.substring(0, LONGEST_DETAIL) + "..." : line;
    }
}
