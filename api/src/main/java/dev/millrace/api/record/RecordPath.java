package dev.millrace.api.record;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled RecordPath. Any thread may use it. */
public interface RecordPath {
    /** One field, element or computed value that a path selects. */
    record Match(Field field, @Nullable Object value) {}

    List<Match> select(DataRecord record);

    /** The first selected value, or null if there is none. Cheaper than {@link #select}. */
    @Nullable
    Object first(DataRecord record);

    /** The record with each selected value replaced by what the function gives for it. */
    DataRecord update(DataRecord record, Function<Match, @Nullable Object> change);

    String text();
}
