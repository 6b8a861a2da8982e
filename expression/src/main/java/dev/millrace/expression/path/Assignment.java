package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Sets what one RecordPath selects to what another gives, where {@code .} is the value that is being set. */
public final class Assignment {
    private final GeneralPath target;
    private final GeneralPath source;

    /** Both are from {@link RecordPaths#compile}. */
    public Assignment(RecordPath target, RecordPath source) {
        this.target = general(target);
        this.source = general(source);
    }

    /** Several values become a record of them. The whole record is replaced only if there is a value. */
    public DataRecord apply(DataRecord record) {
        Place root = Place.root(record);
        return target.updatePlaces(root, here -> {
            List<Place> found = source.places(root, here);
            if (found.size() > 1) return recordOf(found);
            Object value = found.isEmpty() ? null : found.getFirst().value();
            if (!here.equals(root) || value instanceof DataRecord) return value;
            return found.isEmpty() ? RecordPath.UNCHANGED : recordOf(found);
        });
    }

    private DataRecord recordOf(List<Place> places) {
        var fields = new ArrayList<Field>();
        var names = new HashSet<String>();
        for (Place place : places) {
            if (!names.add(place.name())) {
                throw new BadDataException(("the RecordPath %s selects several values of \"%s\", and %s can take only"
                                + " one. Select one of them, or the array as a whole.")
                        .formatted(source, place.name(), target));
            }
            fields.add(place.match().field());
        }
        return DataRecord.of(
                new Schema(fields), places.stream().map(Place::value).toArray());
    }

    private static GeneralPath general(RecordPath path) {
        return path instanceof PlainPath plain ? plain.general() : (GeneralPath) path;
    }
}
