package dev.millrace.sql;

import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;

/**
 * Sends a table's new rows on as records in any format. It remembers how far the maximum-value columns have come, and
 * that commits together with the rows. A result may be of any size.
 */
@Component(nifi = "org.apache.nifi.processors.standard.QueryDatabaseTableRecord", routes = "success: The rows.")
public final class QueryDatabaseTableRecord extends TableSource {
    /**
     * @param writer Writes the rows.
     * @param normalize Whether to put _ in place of each character of a name that is not an ASCII letter or digit.
     */
    public record Settings(
            @Include TableSource.Settings table,

            @Property(value = "Record Writer", nifi23 = "qdbtr-record-writer")
            RecordWriter writer,

            @Property(value = "Normalize Table/Column Names", nifi23 = "qdbtr-normalize") @Default("false")
            boolean normalize,

            @Include ResultFormat.Settings types) {}

    public QueryDatabaseTableRecord(Settings settings) {
        super(settings.table(), ResultFormat.records(settings.writer(), settings.normalize(), settings.types()));
    }
}
