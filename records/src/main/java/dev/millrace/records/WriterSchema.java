package dev.millrace.records;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import java.util.Objects;

/**
 * Which schema a writer uses. Every writer includes it.
 *
 * @param strategy Where the schema to write with comes from.
 */
@NoEffect(
        value = {"Schema Cache", "schema-cache"},
        because = "Readers infer a schema quickly enough to need no cache.")
@NoEffect(
        value = {"Schema Protocol Version", "schema-protocol-version"},
        because = "It applied only to the Hortonworks registry's formats.")
public record WriterSchema(
        @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("INHERIT")
        Strategy strategy,

        @Include SchemaAccess.Settings access) {
    public enum Strategy {
        /** The schema that the records came with. */
        @Choice(value = "inherit-record-schema", label = "Inherit Record Schema")
        INHERIT,
        /** The registry's schema of the name in Schema Name. */
        @Choice(value = "schema-name", label = "Use 'Schema Name' Property")
        SCHEMA_NAME,
        /** The schema in Schema Text. */
        @Choice(value = "schema-text-property", label = "Use 'Schema Text' Property")
        SCHEMA_TEXT
    }

    /** The answer to {@link RecordWriter#schema}. */
    public Schema choose(FlowFile attributes, Schema ofRecords) {
        return Objects.requireNonNullElse(new SchemaAccess(strategy, access).schema(attributes), ofRecords);
    }
}
