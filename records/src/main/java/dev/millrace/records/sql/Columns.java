package dev.millrace.records.sql;

import dev.millrace.api.record.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** The fields of a query's result. */
final class Columns {
    private Columns() {}

    /** The field for a column that is only selected, perhaps under another name. */
    static Field selected(Field source, String name, boolean mayBeAbsent) {
        List<String> aliases = name.equals(source.name()) ? source.aliases() : List.of();
        return new Field(name, source.type(), source.nullable() || mayBeAbsent, source.defaultValue(), aliases);
    }

    static Optional<String> repeatedName(List<Field> fields) {
        var seen = new HashSet<String>();
        return fields.stream().map(Field::name).filter(name -> !seen.add(name)).findFirst();
    }
}
