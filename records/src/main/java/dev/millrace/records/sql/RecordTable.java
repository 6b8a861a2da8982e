package dev.millrace.records.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.impl.AbstractTable;
import org.jspecify.annotations.Nullable;

/** A FlowFile's records as a table. It holds no data: each run of a query brings its own. */
final class RecordTable extends AbstractTable implements ScannableTable {
    private final int number;
    private final List<Field> fields;
    private final List<Type> types;
    private final boolean withRecord;

    /** @param withRecord whether a last column holds the record itself; see {@link Originals} */
    RecordTable(int number, Schema schema, boolean withRecord) {
        this.number = number;
        this.fields = schema.fields();
        this.types =
                fields.stream().map(field -> SqlValues.typeInSql(field.type())).toList();
        this.withRecord = withRecord;
    }

    /** Its place among the tables of the query. */
    int number() {
        return number;
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        RelDataTypeFactory.Builder row = factory.builder();
        for (int i = 0; i < fields.size(); i++) {
            row.add(withRecord ? "f" + i : fields.get(i).name(), CalciteTypes.toCalcite(types.get(i), factory));
        }
        // Calcite cannot scan a table of no columns.
        if (withRecord || fields.isEmpty()) row.add("record", CalciteTypes.toCalcite(SqlValues.ANY, factory));
        return row.build();
    }

    @Override
    public Enumerable<@Nullable Object[]> scan(DataContext context) {
        return new AbstractEnumerable<>() {
            @Override
            public Enumerator<@Nullable Object[]> enumerator() {
                return new Rows((Execution) context);
            }
        };
    }

    private final class Rows implements Enumerator<@Nullable Object[]> {
        private final Execution execution;
        private @Nullable RecordStream records;
        private @Nullable Object[] row = {};

        Rows(Execution execution) {
            this.execution = execution;
        }

        @Override
        public @Nullable Object[] current() {
            return row;
        }

        @Override
        public boolean moveNext() {
            DataRecord record;
            try {
                if (records == null) records = execution.inputs().get(number).scan();
                record = records.next();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (record == null) return false;
            row = new Object[fields.size() + 1];
            for (int column : execution.columnsRead()) {
                if (column >= fields.size()) break;
                row[column] = CalciteTypes.wrapBytes(SqlValues.toSql(record.get(column), types.get(column)));
            }
            if (withRecord) row[fields.size()] = record;
            return true;
        }

        @Override
        public void reset() {
            close();
            records = null;
        }

        @Override
        public void close() {
            try {
                if (records != null) records.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
