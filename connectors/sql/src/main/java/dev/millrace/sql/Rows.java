package dev.millrace.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Rows from a database, as records. */
interface Rows {
    /** Null at the end. */
    @Nullable
    DataRecord next() throws SQLException;

    /** The fields as the columns declare them. Known once {@link #next} has been called. */
    Schema declared();

    static Rows of(ResultSet result, RowReader reader) {
        return new Rows() {
            @Override
            public @Nullable DataRecord next() throws SQLException {
                return result.next() ? reader.read(result) : null;
            }

            @Override
            public Schema declared() {
                return reader.schema();
            }
        };
    }
}
