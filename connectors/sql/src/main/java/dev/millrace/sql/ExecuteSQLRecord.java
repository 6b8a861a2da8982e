package dev.millrace.sql;

import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;

/**
 * Runs a SQL statement and sends its result on as records in any format: for each FlowFile or, with no incoming
 * connection, on its schedule. The attributes sql.args.N.type (the number of a JDBC type), sql.args.N.value and
 * sql.args.N.format give the value of the statement's Nth question mark. A result may be of any size.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ExecuteSQLRecord",
        routes = {"success: The results.", "failure: FlowFiles whose statement failed."})
public final class ExecuteSQLRecord extends QueryStep {
    /**
     * @param writer Writes the rows.
     * @param normalize Whether to put _ in place of each character of a name that is not an ASCII letter or digit.
     */
    public record Settings(
            @Include QueryStep.Settings query,

            @Property(value = "Record Writer", nifi23 = "esqlrecord-record-writer")
            RecordWriter writer,

            @Property(value = "Normalize Table/Column Names", nifi23 = "esqlrecord-normalize") @Default("false")
            boolean normalize,

            @Include ResultFormat.Settings types) {}

    public ExecuteSQLRecord(Settings settings) {
        super(settings.query(), ResultFormat.records(settings.writer(), settings.normalize(), settings.types()));
    }
}
