package dev.millrace.processors.record;

import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.FormatSink;
import dev.millrace.records.SchemaAccess;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks each record against a schema, and sends the valid ones one way and the others another. */
@Component(
        nifi = "org.apache.nifi.processors.standard.ValidateRecord",
        routes = {
            "valid: The records that fit, if any.",
            "invalid: The others, as they were found.",
            "failure: The input, unchanged, if it cannot be read or written."
        })
public final class ValidateRecord extends RecordProcessor {
    private static final Route VALID = new Route("valid");
    private static final Route INVALID = new Route("invalid");

    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes the valid records.
     * @param invalidWriter Writes the invalid ones; the Record Writer if this is not set.
     * @param strategy Where the schema to check against comes from.
     * @param allowsExtra Whether a record may have fields that the schema lacks.
     * @param strict Whether a value must be of its field's type, as opposed to convertible to it.
     * @param converts Whether values are first converted to the types of the reader's schema, where they can be.
     * @param detailsAttribute The attribute in which to say why records are invalid.
     * @param detailsLength The most characters in that attribute.
     */
    public record Settings(
            @Property(value = "Record Reader", nifi23 = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            RecordWriter writer,

            @Property(value = "Record Writer for Invalid Records", nifi23 = "invalid-record-writer") @Nullable
            RecordWriter invalidWriter,

            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("READER")
            Strategy strategy,

            @Include SchemaAccess.Settings access,

            @Property(value = "Allow Extra Fields", nifi23 = "allow-extra-fields") @Default("true")
            boolean allowsExtra,

            @Property(value = "Strict Type Checking", nifi23 = "strict-type-checking") @Default("true")
            boolean strict,

            @Property(value = "Force Types From Reader Schema", nifi23 = "coerce-types") @Default("false")
            boolean converts,

            @Property(value = "Validation Details Attribute Name", nifi23 = "validation-details-attribute-name")
            @Nullable
            Expression<String> detailsAttribute,

            @Property(
                    value = "Maximum Validation Details Length",
                    nifi23 = "maximum-validation-details-length",
                    min = 1)
            @Default("1024")
            Expression<Integer> detailsLength) {}

    public enum Strategy {
        /** The reader's schema. */
        @Choice(value = "reader-schema", label = "Use Reader's Schema")
        READER,
        /** The registry's schema of the name in Schema Name. */
        @Choice(value = "schema-name", label = "Use 'Schema Name' Property", formerly = "schema-name-property")
        SCHEMA_NAME,
        /** The schema in Schema Text. */
        @Choice(value = "schema-text-property", label = "Use 'Schema Text' Property")
        SCHEMA_TEXT
    }

    private final Settings settings;
    private final SchemaAccess access;

    public ValidateRecord(Settings settings) {
        this.settings = settings;
        access = new SchemaAccess(settings.strategy, settings.access);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(VALID, INVALID, Route.FAILURE);
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        var check = new SchemaCheck(settings.strict, settings.allowsExtra);
        RecordSink valid = null;
        RecordSink invalid = null;
        long invalidCount = 0;
        try (RecordStream records = settings.reader.readAsFound(file, settings.converts)) {
            Schema schema = Objects.requireNonNullElse(access.schema(file), records.schema());
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                if (check.fits(record, schema, "")) {
                    if (valid == null) {
                        Schema whole =
                                settings.allowsExtra ? SchemaCheck.withExtraFields(schema, record.schema()) : schema;
                        valid = settings.writer.open(file, settings.writer.schema(file, whole), out);
                    }
                    valid.write(record);
                    continue;
                }
                invalidCount++;
                if (!out.isConnected(INVALID)) continue;
                if (invalid == null)
                    invalid = Objects.requireNonNullElse(settings.invalidWriter, settings.writer)
                            .open(file, record.schema(), out);
                invalid.write(record);
            }
        }
        FlowFile rejected = invalid == null ? null : explained(invalid.finish(file.child(Bytes.EMPTY)), check);
        if (valid != null) out.send(VALID, valid.finish(file.child(Bytes.EMPTY)));
        if (rejected != null) out.send(INVALID, rejected);
        out.drop(file);
        long validCount = valid == null ? 0 : valid.count();
        out.count("Records Validated", validCount + invalidCount);
        out.count("Records Found Valid", validCount);
        out.count("Records Found Invalid", invalidCount);
    }

    private FlowFile explained(FlowFile file, SchemaCheck check) {
        if (settings.detailsAttribute == null) return file;
        String details = check.details();
        return file.with(
                settings.detailsAttribute.evaluate(file),
                details.substring(0, Math.clamp(settings.detailsLength.evaluate(file), 0, details.length())));
    }
}
