package dev.millrace.records.csv;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the column of each field of a schema. -1 stands for none. */
final class Columns {
    private static final int NAMES_SHOWN = 8;

    private Columns() {}

    static int[] inOrder(Schema schema) {
        var columns = new int[schema.fields().size()];
        for (int i = 0; i < columns.length; i++) columns[i] = i;
        return columns;
    }

    /** By name or alias; failing that, by its letters and digits, so that "Unit Price" is {@code unit_price}. */
    static int[] byName(Schema schema, List<String> header) {
        var columns = new int[schema.fields().size()];
        Arrays.fill(columns, -1);
        var spare = new ArrayList<Integer>();
        for (int column = 0; column < header.size(); column++) {
            int field = schema.indexOf(header.get(column));
            if (field < 0) spare.add(column);
            else if (columns[field] < 0 || schema.fields().get(field).name().equals(header.get(column)))
                columns[field] = column;
        }
        if (!spare.isEmpty()) matchLoosely(schema, header, spare, columns);
        if (!header.isEmpty()) check(schema, header, columns);
        return columns;
    }

    private static void matchLoosely(Schema schema, List<String> header, List<Integer> spare, int[] columns) {
        Map<String, List<Integer>> byLetters =
                spare.stream().collect(Collectors.groupingBy(column -> letters(header.get(column))));
        for (int i = 0; i < columns.length; i++) {
            if (columns[i] >= 0) continue;
            Field field = schema.fields().get(i);
            List<Integer> candidates = Stream.concat(Stream.of(field.name()), field.aliases().stream())
                    .map(Columns::letters)
                    .distinct()
                    .filter(name -> !name.isEmpty())
                    .flatMap(name -> byLetters.getOrDefault(name, List.of()).stream())
                    .toList();
            if (candidates.size() > 1) {
                throw new BadDataException("the header has %s, and each could be the field \"%s\". Rename one."
                        .formatted(show(candidates.stream().map(header::get).toList()), field.name()));
            }
            if (candidates.size() == 1) columns[i] = candidates.getFirst();
        }
    }

    private static void check(Schema schema, List<String> header, int[] columns) {
        boolean anyFound = columns.length == 0;
        for (int column : columns) anyFound |= column >= 0;
        if (!anyFound) {
            throw new BadDataException(
                    ("the header has %s, but the schema has %s. If the file starts with a title, remove"
                                    + " that. To take the columns in order, set \"Ignore CSV Header Column Names\" to true, or"
                                    + " \"Treat First Line as Header\" to false if there is no header.")
                            .formatted(
                                    show(header),
                                    show(schema.fields().stream()
                                            .map(Field::name)
                                            .toList())));
        }
        for (int i = 0; i < columns.length; i++) {
            Field field = schema.fields().get(i);
            if (columns[i] < 0 && !field.nullable() && field.defaultValue() == null) {
                throw new BadDataException(
                        ("the header has no column \"%s\", which the schema requires; it has %s. Add the"
                                        + " column's name to the field's aliases, or make the field nullable.")
                                .formatted(field.name(), show(header)));
            }
        }
    }

    private static String letters(String name) {
        var letters = new StringBuilder();
        Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(letters::appendCodePoint);
        return letters.toString();
    }

    private static String show(List<String> names) {
        String shown =
                names.stream().limit(NAMES_SHOWN).map(name -> '"' + name + '"').collect(Collectors.joining(", "));
        return names.size() > NAMES_SHOWN ? shown + " and " + (names.size() - NAMES_SHOWN) + " more" : shown;
    }
}
