package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A path of field names only, such as {@code /address/zip}. Most are, and they need no {@link Place}s. */
final class PlainPath implements RecordPath {
    private final GeneralPath general;
    private final Move.Child[] steps;

    PlainPath(GeneralPath general, List<Move.Child> steps) {
        this.general = general;
        this.steps = steps.toArray(new Move.Child[0]);
    }

    @Override
    public List<Match> select(DataRecord record) {
        return general.select(record);
    }

    @Override
    public List<@Nullable Object> values(DataRecord record) {
        return Collections.singletonList(first(record));
    }

    @Override
    public @Nullable Object first(DataRecord record) {
        Object value = record;
        for (Move.Child step : steps) value = step.valueIn(value);
        return value;
    }

    @Override
    public DataRecord update(DataRecord record, Function<Match, @Nullable Object> change) {
        Object changed = steps.length == 0 ? change.apply(Place.undeclared("root", record)) : update(record, 0, change);
        return UNCHANGED.equals(changed) ? record : general.asRoot(changed);
    }

    private Object update(DataRecord holder, int depth, Function<Match, @Nullable Object> change) {
        Move.Child step = steps[depth];
        int index = step.indexIn(holder.schema());
        Object value;
        if (depth < steps.length - 1) {
            Object inner = index < 0 ? RecordEditor.EMPTY : holder.get(index);
            value = inner instanceof DataRecord record ? update(record, depth + 1, change) : UNCHANGED;
        } else if (index < 0) {
            value = change.apply(Place.undeclared(step.name(), null));
        } else {
            value = change.apply(new Match(holder.schema().fields().get(index), holder.get(index)));
        }
        return UNCHANGED.equals(value) ? UNCHANGED : general.editor().set(holder, step.name(), value);
    }

    @Override
    public String text() {
        return general.text();
    }

    GeneralPath general() {
        return general;
    }

    @Override
    public String toString() {
        return text();
    }
}
