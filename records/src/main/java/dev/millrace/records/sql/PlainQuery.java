package dev.millrace.records.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A filter and projection that reads only the fields that it names. Any thread may use it. */
final class PlainQuery {
    private final Schema schema;
    private final int kept;
    private final int[] computed;
    private final Operand.Evaluator[] columns;
    private final @Nullable Operand where;
    private final long limit;

    /** @param kept how many fields come from a leading {@code *}, and so are left as they are in the record */
    PlainQuery(Schema schema, int kept, List<Operand.Evaluator> columns, @Nullable Operand where, long limit) {
        this.schema = schema;
        this.kept = kept;
        this.computed = IntStream.range(kept, columns.size()).toArray();
        this.columns = columns.subList(kept, columns.size()).toArray(Operand.Evaluator[]::new);
        this.where = where;
        this.limit = limit;
    }

    Schema schema() {
        return schema;
    }

    long limit() {
        return limit;
    }

    /**
     * The result for one record, or null if it is filtered out.
     *
     * @throws NotPlainException if a value is at fault: Calcite may not need that value, and says what is wrong if it does
     */
    @Nullable
    DataRecord apply(DataRecord record) {
        try {
            if (where != null && !(where.evaluate(record) instanceof Boolean passes && passes)) return null;
            if (columns.length == 0) return record;
            var values = new Object[columns.length];
            for (int i = 0; i < values.length; i++) values[i] = columns[i].evaluate(record);
            return kept == 0 ? DataRecord.of(schema, values) : record.with(schema, computed, values);
        } catch (ArithmeticException | NumberFormatException e) {
            throw new NotPlainException();
        }
    }
}
