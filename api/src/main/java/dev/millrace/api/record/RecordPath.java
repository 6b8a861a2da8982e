package dev.millrace.api.record;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled RecordPath. A function that cannot take its input throws {@code BadDataException}. Any thread may use it.
 */
public interface RecordPath {
    /** What the function of {@link #update} gives to leave a match alone. */
    Object UNCHANGED = new Object();

    /** One field, element or computed value that a path selects. */
    record Match(Field field, @Nullable Object value) {}

    List<Match> select(DataRecord record);

    /** The values of {@link #select}. A named field that is missing is one null. */
    List<@Nullable Object> values(DataRecord record);

    /** The first selected value, or null if there is none. Cheaper than {@link #select}. */
    @Nullable
    Object first(DataRecord record);

    /**
     * The record with each selected value replaced by what the function gives for it. Its schema is widened where a
     * field is new or a value has another type. Nothing is set below a null or a scalar.
     */
    DataRecord update(DataRecord record, Function<Match, @Nullable Object> change);

    String text();
}
