package dev.millrace.records.sql;

import static dev.millrace.api.record.Type.Simple.BOOLEAN;
import static dev.millrace.api.record.Type.Simple.STRING;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compiles a plain query for one schema. */
final class PlainCompiler {
    private final Schema schema;

    private PlainCompiler(Schema schema) {
        this.schema = schema;
    }

    /** Empty if the query needs more than this can be sure of, such as a conversion between types. */
    static Optional<PlainQuery> compile(Syntax.Select select, Schema schema) {
        try {
            return Optional.of(new PlainCompiler(schema).query(select));
        } catch (NotPlainException e) {
            return Optional.empty();
        }
    }

    private PlainQuery query(Syntax.Select select) {
        var fields = new ArrayList<Field>();
        var columns = new ArrayList<Operand.Evaluator>();
        for (Syntax.Item item : select.items()) {
            Syntax expression = item.expression();
            if (expression == null) {
                fields.addAll(schema.fields());
                IntStream.range(0, schema.fields().size()).forEach(index -> columns.add(record -> record.get(index)));
            } else if (expression instanceof Syntax.Column(String name)) {
                int index = indexOf(name);
                fields.add(Columns.selected(
                        schema.fields().get(index), Objects.requireNonNullElse(item.alias(), name), false));
                columns.add(record -> record.get(index));
            } else {
                Operand operand = compile(expression);
                Type type = operand.type();
                if (!(type instanceof Type.Simple || type instanceof Type.Decimal)) throw new NotPlainException();
                fields.add(Field.optional(Objects.requireNonNullElse(item.alias(), "EXPR$" + fields.size()), type));
                columns.add(record -> SqlValues.fromSql(operand.evaluate(record), type));
            }
        }
        if (Columns.repeatedName(fields).isPresent()) throw new NotPlainException();
        int kept =
                select.items().getFirst().expression() == null ? schema.fields().size() : 0;
        Operand where = select.where() == null ? null : compile(select.where()).require(BOOLEAN);
        return new PlainQuery(schema.withFields(fields), kept, columns, where, select.limit());
    }

    private Operand compile(Syntax expression) {
        return switch (expression) {
            case Syntax.Literal(Object value, Type type) -> new Operand(type, record -> value, value);
            case Syntax.Column(String name) -> column(indexOf(name));
            case Syntax.Cast(Syntax operand, Type type) -> Calculations.cast(compile(operand), type);
            case Syntax.Call(String name, List<Syntax> arguments) ->
                call(name, arguments.stream().map(this::compile).toList());
        };
    }

    private Operand column(int index) {
        Type type = SqlValues.typeInSql(schema.fields().get(index).type());
        if (type == STRING) {
            return new Operand(type, record -> {
                Object value = record.get(index);
                return value instanceof String ? value : SqlValues.toSql(value, type);
            });
        }
        return new Operand(type, record -> SqlValues.toSql(record.get(index), type));
    }

    private static Operand call(String name, List<Operand> arguments) {
        Operand first = arguments.getFirst();
        Operand last = arguments.getLast();
        return switch (name) {
            case "AND" -> Conditions.decidedBy(false, arguments);
            case "OR" -> Conditions.decidedBy(true, arguments);
            case "NOT" -> first.require(BOOLEAN).map(BOOLEAN, value -> !(Boolean) value);
            case "IS NULL" -> new Operand(BOOLEAN, record -> first.evaluate(record) == null);
            case "=" -> Conditions.compare(first, last, sign -> sign == 0);
            case "<>" -> Conditions.compare(first, last, sign -> sign != 0);
            case "<" -> Conditions.compare(first, last, sign -> sign < 0);
            case "<=" -> Conditions.compare(first, last, sign -> sign <= 0);
            case ">" -> Conditions.compare(first, last, sign -> sign > 0);
            case ">=" -> Conditions.compare(first, last, sign -> sign >= 0);
            case "IN" -> Conditions.in(first, arguments.subList(1, arguments.size()));
            case "LIKE" -> Conditions.like(first, last.literal(String.class));
            case "+", "-", "*", "/" -> Calculations.arithmetic(name, first, last);
            case "||" -> first.require(STRING).combine(last.require(STRING), STRING, (a, b) -> (String) a + b);
            case "UPPER" -> Calculations.text(first, text -> text.toUpperCase(Locale.ROOT));
            case "LOWER" -> Calculations.text(first, text -> text.toLowerCase(Locale.ROOT));
            case "TRIM" -> Calculations.text(first, Calculations::trimSpaces);
            case "CHAR_LENGTH", "CHARACTER_LENGTH" ->
                first.require(STRING).map(Type.Simple.INT, text -> ((String) text).length());
            case "SUBSTRING" -> Calculations.substring(arguments);
            case "REPLACE" -> Calculations.replace(arguments);
            case "COALESCE" -> Calculations.coalesce(arguments);
            case "CASE" -> Calculations.choice(arguments);
            default -> throw new IllegalArgumentException(name);
        };
    }

    private int indexOf(String name) {
        int[] matches = IntStream.range(0, schema.fields().size())
                .filter(index -> schema.fields().get(index).name().equalsIgnoreCase(name))
                .toArray();
        if (matches.length != 1) throw new NotPlainException();
        return matches[0];
    }
}
