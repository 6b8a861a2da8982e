package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Any RecordPath, evaluated through its terms. */
record GeneralPath(String text, Term term, RecordEditor editor) implements RecordPath {
    GeneralPath(String text, Term term) {
        this(text, term, new RecordEditor());
    }

    @Override
    public List<Match> select(DataRecord record) {
        return places(record).stream().map(Place::match).toList();
    }

    @Override
    public List<@Nullable Object> values(DataRecord record) {
        List<Place> places = places(record);
        var values = new ArrayList<@Nullable Object>(places.size());
        for (Place place : places) values.add(place.value());
        return values;
    }

    @Override
    public @Nullable Object first(DataRecord record) {
        List<Place> places = places(record);
        return places.isEmpty() ? null : places.getFirst().value();
    }

    @Override
    public DataRecord update(DataRecord record, Function<Match, @Nullable Object> change) {
        Place root = Place.root(record);
        var changes = new Changes(root, editor);
        for (Place place : places(root)) {
            Object value = change.apply(place.match());
            if (!UNCHANGED.equals(value)) changes.put(place, value);
        }
        return asRoot(changes.apply());
    }

    DataRecord asRoot(@Nullable Object value) {
        if (value instanceof DataRecord record) return record;
        throw new BadDataException(("the RecordPath %s selects the whole record, which only another record can replace."
                        + " Name a field, such as /result.")
                .formatted(text));
    }

    private List<Place> places(DataRecord record) {
        return places(Place.root(record));
    }

    private List<Place> places(Place root) {
        try {
            return term.select(root, root);
        } catch (BadDataException | IllegalArgumentException e) {
            throw new BadDataException("in the RecordPath " + text + ", " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
