package dev.millrace.sql;

import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.records.avro.Codec;

/**
 * Runs a SQL statement and sends its result on as an Avro file: for each FlowFile or, with no incoming connection, on its
 * schedule. The attributes sql.args.N.type (the number of a JDBC type), sql.args.N.value and sql.args.N.format give the
 * value of the statement's Nth question mark. A result may be of any size.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ExecuteSQL",
        routes = {"success: The results.", "failure: FlowFiles whose statement failed."})
public final class ExecuteSQL extends QueryStep {
    /**
     * @param normalize Whether to put _ in place of each character of a name that is not an ASCII letter or digit.
     * @param codec How the Avro file is compressed.
     */
    public record Settings(
            @Include QueryStep.Settings query,

            @Property(value = "Normalize Table and Column Names", nifi23 = "dbf-normalize") @Default("false")
            boolean normalize,

            @Property(value = "Compression Format", nifi23 = "compression-format") @Default("NONE")
            Codec codec,

            @Include ResultFormat.Settings types) {}

    public ExecuteSQL(Settings settings) {
        super(settings.query(), ResultFormat.avro(settings.codec(), settings.normalize(), settings.types()));
    }
}
