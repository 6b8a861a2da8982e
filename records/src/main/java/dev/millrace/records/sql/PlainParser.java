package dev.millrace.records.sql;

import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.records.sql.Syntax.Call;
import dev.millrace.records.sql.Syntax.Item;
import dev.millrace.records.sql.Syntax.Literal;
import dev.millrace.records.sql.Tokens.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses {@code SELECT ... FROM FLOWFILE [WHERE ...] [LIMIT n]}. It accepts nothing that Calcite's parser refuses. */
final class PlainParser {
    private static final int MAX_DEPTH = 64;
    private static final Pattern TIME_LITERAL =
            Pattern.compile("(?!0000)\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,3})?)?");
    private static final Map<String, Type> CAST_TYPES = Map.of(
            "INT", Type.Simple.INT,
            "INTEGER", Type.Simple.INT,
            "BIGINT", Type.Simple.LONG,
            "DOUBLE", Type.Simple.DOUBLE,
            "VARCHAR", Type.Simple.STRING);

    private final Tokens tokens;
    private final Set<String> qualifiers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private int depth;

    private PlainParser(String sql) {
        this.tokens = new Tokens(sql);
    }

    static Optional<Syntax.Select> parse(String sql) {
        try {
            return Optional.of(new PlainParser(sql).select());
        } catch (NotPlainException | DateTimeParseException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    private Syntax.Select select() {
        tokens.expect("SELECT");
        List<Item> items = list(",", () -> tokens.accept("*") ? new Item(null, null) : new Item(or(), alias()));
        tokens.expect("FROM");
        String table = tokens.name();
        String alias = alias();
        Syntax where = tokens.accept("WHERE") ? or() : null;
        long limit = tokens.accept("LIMIT") ? Integer.parseInt(tokens.take(Kind.NUMBER)) : Long.MAX_VALUE;
        qualifiers.remove(alias == null ? table : alias);
        if (!tokens.atEnd() || !table.equalsIgnoreCase(RecordQueries.TABLE) || !qualifiers.isEmpty()) {
            throw new NotPlainException();
        }
        return new Syntax.Select(items, where, limit);
    }

    private @Nullable String alias() {
        return tokens.accept("AS") || tokens.atName() ? tokens.name() : null;
    }

    private Syntax or() {
        return nested(() -> joined("OR", list("OR", () -> joined("AND", list("AND", this::not)))));
    }

    private Syntax not() {
        return tokens.accept("NOT") ? new Call("NOT", nested(this::not)) : predicate();
    }

    private Syntax predicate() {
        Syntax left = sum();
        String comparison = tokens.acceptAny("=", "<>", "<", "<=", ">", ">=");
        if (comparison != null) return new Call(comparison, left, sum());
        if (tokens.accept("IS", "NULL")) return new Call("IS NULL", left);
        if (tokens.accept("IS", "NOT", "NULL")) return new Call("NOT", new Call("IS NULL", left));
        boolean negated = tokens.accept("NOT");
        Syntax test;
        if (tokens.accept("LIKE")) {
            test = new Call("LIKE", left, sum());
        } else if (tokens.accept("BETWEEN")) {
            Syntax low = sum();
            tokens.expect("AND");
            test = new Call("AND", new Call(">=", left, low), new Call("<=", left, sum()));
        } else if (tokens.accept("IN", "(")) {
            test = new Call(
                    "IN", Stream.concat(Stream.of(left), arguments().stream()).toList());
        } else if (negated) {
            throw new NotPlainException();
        } else {
            return left;
        }
        return negated ? new Call("NOT", test) : test;
    }

    private Syntax sum() {
        return chain(product(), this::product, "+", "-");
    }

    private Syntax product() {
        return chain(primary(), this::primary, "*", "/", "||");
    }

    private Syntax chain(Syntax left, Supplier<Syntax> operand, String... operators) {
        String operator = tokens.acceptAny(operators);
        if (operator == null) return left;
        return nested(() -> chain(new Call(operator, left, operand.get()), operand, operators));
    }

    private Syntax primary() {
        if (tokens.at(Kind.TEXT)) return new Literal(tokens.take(Kind.TEXT), Type.Simple.STRING);
        if (tokens.at(Kind.NUMBER)) return number(tokens.take(Kind.NUMBER));
        if (tokens.accept("-")) return number("-" + tokens.take(Kind.NUMBER));
        if (tokens.accept("TRUE")) return new Literal(true, Type.Simple.BOOLEAN);
        if (tokens.accept("FALSE")) return new Literal(false, Type.Simple.BOOLEAN);
        if (tokens.accept("DATE"))
            return new Literal((int) LocalDate.parse(time()).toEpochDay(), Type.Simple.DATE);
        if (tokens.accept("TIMESTAMP")) {
            return new Literal(SqlValues.localMillis(LocalDateTime.parse(time())), Type.Simple.TIMESTAMP);
        }
        if (tokens.accept("(")) return closed(or());
        if (tokens.accept("CAST", "(")) return cast();
        if (tokens.accept("CASE")) return choice();
        if (tokens.accept("SUBSTRING", "(")) return substring();
        for (String function : List.of("UPPER", "LOWER", "TRIM", "CHAR_LENGTH", "CHARACTER_LENGTH")) {
            if (tokens.accept(function, "(")) return closed(new Call(function, nested(this::sum)));
        }
        for (String function : List.of("REPLACE", "COALESCE")) {
            if (tokens.accept(function, "(")) return new Call(function, arguments());
        }
        String name = tokens.name();
        if (!tokens.accept(".")) return new Syntax.Column(name);
        qualifiers.add(name);
        return new Syntax.Column(tokens.name());
    }

    private Syntax cast() {
        Syntax operand = or();
        tokens.expect("AS");
        Type type = CAST_TYPES.get(tokens.take(Kind.WORD).toUpperCase(Locale.ROOT));
        if (type == null) throw new NotPlainException();
        return closed(new Syntax.Cast(operand, type));
    }

    /** The arguments are pairs of a condition and a result, then the result for ELSE if there is one. */
    private Syntax choice() {
        var arguments = new ArrayList<Syntax>();
        tokens.expect("WHEN");
        do {
            arguments.add(or());
            tokens.expect("THEN");
            arguments.add(or());
        } while (tokens.accept("WHEN"));
        if (tokens.accept("ELSE")) arguments.add(or());
        tokens.expect("END");
        return new Call("CASE", arguments);
    }

    private Syntax substring() {
        var arguments = new ArrayList<>(List.of(nested(this::sum)));
        if (tokens.acceptAny("FROM", ",") == null) throw new NotPlainException();
        arguments.add(number(tokens.take(Kind.NUMBER)));
        if (tokens.acceptAny("FOR", ",") != null) arguments.add(number(tokens.take(Kind.NUMBER)));
        return closed(new Call("SUBSTRING", arguments));
    }

    private String time() {
        String text = tokens.take(Kind.TEXT);
        if (!TIME_LITERAL.matcher(text).matches()) throw new NotPlainException();
        return text.replace(' ', 'T');
    }

    private static Literal number(String text) {
        if (text.contains(".")) {
            var decimal = new BigDecimal(text);
            return new Literal(
                    decimal, Types.decimal(Math.max(1, decimal.precision() - decimal.scale()), decimal.scale()));
        }
        long whole = Long.parseLong(text);
        return whole == (int) whole ? new Literal((int) whole, Type.Simple.INT) : new Literal(whole, Type.Simple.LONG);
    }

    private List<Syntax> arguments() {
        return closed(list(",", this::or));
    }

    private <T> T closed(T inside) {
        tokens.expect(")");
        return inside;
    }

    private <T> List<T> list(String separator, Supplier<T> element) {
        var elements = new ArrayList<T>();
        do {
            elements.add(element.get());
        } while (tokens.accept(separator));
        return elements;
    }

    private Syntax nested(Supplier<Syntax> inner) {
        if (++depth > MAX_DEPTH) throw new NotPlainException();
        Syntax parsed = inner.get();
        depth--;
        return parsed;
    }

    private static Syntax joined(String operator, List<Syntax> operands) {
        return operands.size() == 1 ? operands.getFirst() : new Call(operator, operands);
    }
}
