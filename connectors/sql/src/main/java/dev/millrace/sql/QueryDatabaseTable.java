package dev.millrace.sql;

import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.records.avro.Codec;

/**
 * Sends a table's new rows on as Avro files. It remembers how far the maximum-value columns have come, and that commits
 * together with the rows. A result may be of any size.
 */
@Component(nifi = "org.apache.nifi.processors.standard.QueryDatabaseTable", routes = "success: The rows.")
public final class QueryDatabaseTable extends TableSource {
    /** @param normalize Whether to put _ in place of each character of a name that is not an ASCII letter or digit. */
    public record Settings(
            @Include TableSource.Settings table,

            @Property(value = "Normalize Table and Column Names", nifi23 = "dbf-normalize") @Default("false")
            boolean normalize,

            @Include ResultFormat.Settings types) {}

    public QueryDatabaseTable(Settings settings) {
        super(settings.table(), ResultFormat.avro(Codec.NONE, settings.normalize(), settings.types()));
    }
}
