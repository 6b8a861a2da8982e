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
        return updatePlaces(Place.root(record), place -> change.apply(place.match()));
    }

    DataRecord updatePlaces(Place root, Function<Place, @Nullable Object> change) {
        var changes = new Changes(root, editor);
        for (Place place : places(root, root)) {
            Object value = change.apply(place);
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
        Place root = Place.root(record);
        return places(root, root);
    }

    List<Place> places(Place root, Place here) {
        try {
            return term.select(root, here);
        } catch (BadDataException | IllegalArgumentException e) {
            throw new BadDataException("in the RecordPath " + text + ", " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
