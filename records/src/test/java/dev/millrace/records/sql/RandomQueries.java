package dev.millrace.records.sql;

import static dev.millrace.api.record.Type.Simple.BOOLEAN;
import static dev.millrace.api.record.Type.Simple.DATE;
import static dev.millrace.api.record.Type.Simple.DOUBLE;
import static dev.millrace.api.record.Type.Simple.FLOAT;
import static dev.millrace.api.record.Type.Simple.INT;
import static dev.millrace.api.record.Type.Simple.LONG;
import static dev.millrace.api.record.Type.Simple.STRING;
import static dev.millrace.api.record.Type.Simple.TIMESTAMP;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes queries of the plain subset, and awkward records to run them on. */
final class RandomQueries {
    private static final Schema SCHEMA = new Schema(List.of(
            Field.optional("s", STRING),
            Field.required("Level", STRING),
            Field.optional("digits", STRING),
            Field.optional("i", INT),
            Field.optional("l", LONG),
            Field.optional("d", DOUBLE),
            Field.optional("f", FLOAT),
            Field.optional("m", new Type.Decimal(20, 2)),
            Field.optional("a b", new Type.OneOf(List.of(INT, DOUBLE))),
            Field.optional("b", BOOLEAN),
            Field.optional("dt", DATE),
            Field.optional("ts", TIMESTAMP)));

    private static final String[] TEXTS = {
        "", " ", "a", "a ", " a", "ab", "A", "it's", "a\nb", "a.b", "a\\b", "ß東😀", "%"
    };

    private final Random random;

    RandomQueries(long seed) {
        this.random = new Random(seed);
    }

    Table table() {
        return Table.of(SCHEMA, Stream.generate(this::row).limit(60).toArray(Object[][]::new));
    }

    String query() {
        String items = random.nextInt(4) == 0
                ? any("*", "*, " + value(2) + " AS extra", "*, " + value(1), value(1) + " x, *")
                : IntStream.range(0, 6)
                        .mapToObj(i -> value(2) + any("", " AS c" + i, " \"C " + i + "\"", " c" + i))
                        .collect(Collectors.joining(", "));
        return "SELECT " + items + any(" FROM FLOWFILE", " from flowfile", "\nFROM \"FlowFile\" -- all\n")
                + any("", " WHERE " + condition(2), " WHERE " + condition(1))
                + any("", "", "", " LIMIT " + random.nextInt(20));
    }

    private Object[] row() {
        Object[] row = {
            any(TEXTS),
            any(TEXTS),
            any("1", "007", "-3", "+4"),
            any(0, 1, -1, 2, 7, 100),
            any(0L, 2L, -5L, 1_780_000_000_000_001L, 9_007_199_254_740_993L),
            any(0.0, -0.0, 1.5, 2.0, 19.99, -7.25, 9_007_199_254_740_992.0),
            any(1.5f, 19.99f, 0f),
            new BigDecimal(any("0", "1.5", "1.50", "2", "19.99", "-0.01", "12345678901234567.89")),
            this.<Object>any(2, 7, 1.5, 19.99),
            random.nextBoolean(),
            LocalDate.of(2021, 3, 3 + random.nextInt(3)),
            Instant.parse(any("2021-03-04T10:00:00Z", "2021-03-04T10:00:00.123456789Z", "1969-12-31T23:59:59.5Z"))
        };
        for (int i = 0; i < row.length; i++) {
            if (SCHEMA.fields().get(i).nullable() && random.nextInt(5) == 0) row[i] = null;
        }
        return row;
    }

    private String value(int depth) {
        return switch (random.nextInt(7)) {
            case 0, 1 -> text(depth);
            case 2, 3 -> number(depth);
            case 4, 5 -> condition(depth - 1);
            default ->
                any("dt", "TS", "flowfile.f", "DATE '2021-03-04'", "TIMESTAMP '2021-03-04 10:00:00.5'", literal());
        };
    }

    private String condition(int depth) {
        String not = any("", " NOT");
        String comparison = any(" = ", " <> ", " < ", " <= ", " > ", " >= ");
        return switch (random.nextInt(depth <= 0 ? 9 : 14)) {
            case 0 -> text(depth) + comparison + any(literal(), text(depth));
            case 1 -> any(number(depth), number(depth), "digits") + comparison + any(numeral(), number(depth), "'2'");
            case 2 -> any(text(depth), number(depth), "b", "ts") + " IS" + not + " NULL";
            case 3 -> text(depth) + not + " IN (" + literal() + ", " + literal() + ")";
            case 4 -> number(depth) + not + " IN (" + numeral() + ", " + numeral() + ")";
            case 5 ->
                any(number(depth), "digits") + not + " BETWEEN " + numeral() + " AND " + any(numeral(), number(0));
            case 6 ->
                text(depth) + not + " LIKE '"
                        + any("%", "a%", "%a", "%a%b", "a_b", "_", "a.b", "a\\b", "", "a%a", "%東_", "a ") + "'";
            case 7 ->
                any("b", "b" + comparison + "TRUE", text(0) + not + " BETWEEN " + literal() + " AND " + literal());
            case 8 ->
                any("dt" + comparison + "DATE '2021-03-04'", "ts" + comparison + "TIMESTAMP '2021-03-04 10:00:00'");
            case 9 -> "NOT " + condition(depth - 1);
            case 10 -> "(" + condition(depth - 1) + ")";
            default -> condition(depth - 1) + any(" AND ", " OR ") + condition(depth - 1);
        };
    }

    private String text(int depth) {
        if (depth <= 0) return any("s", "level", "\"LEVEL\"");
        String inner = text(depth - 1);
        return switch (random.nextInt(9)) {
            case 0 -> any("UPPER(", "lower(", "TRIM(") + inner + ")";
            case 1 -> inner + " || " + any(literal(), text(0));
            case 2 -> "SUBSTRING(" + inner + any(" FROM 2", " FROM 0 FOR 2", ", 1, 1", ", 3, 9", " FROM 1 FOR 0") + ")";
            case 3 -> "REPLACE(" + inner + ", " + any("'a'", "' '", "'.'") + ", " + literal() + ")";
            case 4 -> "COALESCE(" + inner + ", " + literal() + ")";
            case 5 ->
                "CASE WHEN " + condition(0) + " THEN " + any(inner, literal()) + any("", " ELSE " + literal()) + " END";
            case 6 -> "CAST(" + any("i", "l", inner) + " AS VARCHAR)";
            default -> inner;
        };
    }

    private String number(int depth) {
        if (depth <= 0) return any("i", "I", "l", "d", "f", "m", "\"a b\"");
        String inner = number(depth - 1);
        return switch (random.nextInt(9)) {
            case 0, 1 -> inner + any(" + ", " - ", " * ") + any(numeral(), number(0));
            case 2 -> "(" + inner + any(" / 2", " / 7", " - 1") + ")";
            case 3 -> "CHAR_LENGTH(" + text(depth - 1) + ")";
            case 4 ->
                any(
                        "CAST(digits AS INT)",
                        "CAST(digits AS BIGINT)",
                        "CAST(digits AS DOUBLE)",
                        "CAST(" + inner + " AS DOUBLE)");
            case 5 -> any("COALESCE(i, 0)", "COALESCE(d, f)", "CASE WHEN b THEN i ELSE 3 END", "CAST(i AS BIGINT)");
            default -> inner;
        };
    }

    private String literal() {
        return "'" + any(TEXTS).replace("'", "''") + "'";
    }

    private String numeral() {
        return any(
                "0", "1", "2", "-1", "7", "1.5", "1.50", "19.99", "0.001", "-0.01", "2.0", "0.0", "9007199254740993");
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
