package dev.millrace.script.nifi;

import groovy.lang.GString;
import groovy.sql.InParameter;
import groovy.sql.Sql;
import java.io.InputStream;
import java.io.Reader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Groovy's Sql, which also takes the parameters that NiFi's scripts pass: streams, readers, plain dates and GStrings. */
final class ScriptSql extends Sql {
    ScriptSql(Connection connection) {
        super(connection);
    }

    /** The connection is the run's, which has yet to commit. */
    @Override
    public void close() {}

    @Override
    @SuppressWarnings("JavaUtilDate") // Scripts pass them.
    protected void setObject(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        int type = value instanceof InParameter typed ? typed.getType() : Types.OTHER;
        switch (value instanceof InParameter typed ? typed.getValue() : value) {
            case InputStream in when type == Types.BLOB -> statement.setBlob(index, in);
            case Reader in when type == Types.CLOB -> statement.setClob(index, in);
            case Date day when type == Types.DATE -> statement.setDate(index, new java.sql.Date(day.getTime()));
            case Date time
            when type == Types.TIMESTAMP && !(time instanceof Timestamp) ->
                statement.setTimestamp(index, new Timestamp(time.getTime()));
            case GString text when !(value instanceof InParameter) -> statement.setString(index, text.toString());
            case null, default -> super.setObject(statement, index, value);
        }
    }
}
