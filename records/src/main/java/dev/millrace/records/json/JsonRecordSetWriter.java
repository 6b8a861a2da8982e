package dev.millrace.records.json;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.records.FormatSink;
import dev.millrace.records.SchemaMarks;
import dev.millrace.records.WriterSchema;

/**
 * Writes records as JSON objects: in an array, or one on each line. A record that came from JSON, is unchanged, has the
 * same schema and holds no null keeps its own text; any other is written field by field, in the schema's order.
 */
@Component(nifi = "org.apache.nifi.json.JsonRecordSetWriter", bundle = "nifi-record-serialization-services-nar")
public final class JsonRecordSetWriter implements RecordWriter {
    private static final String PRETTY = "Pretty Print JSON";
    static final String COMPRESSION = "Compression Format";
    private static final String TIMESTAMPS = "Timestamp Representation";

    /**
     * @param marking How the output tells its schema.
     * @param pretty Whether to indent the JSON, with each field on a line of its own.
     * @param nulls Which null fields to leave out.
     * @param scientificNotation Whether numbers may have an exponent, as in 1.5E10.
     * @param grouping How the records are put together.
     * @param compression How the output is compressed.
     * @param compressionLevel For gzip: from 0, which only stores, to 9, the smallest and slowest.
     * @param ownText Whether an unchanged record may keep the text that it was read from.
     * @param timestamps How timestamps are written. Dates and times are not affected.
     */
    public record Settings(
            @Property(SchemaMarks.STRATEGY) @Default("NONE") SchemaMarks.Strategy marking,
            @Include SchemaMarks.Settings marks,
            @Include WriterSchema schema,
            @Include TimeFormats formats,
            @Property(PRETTY) @Default("false") boolean pretty,

            @Property(value = "Suppress Null Values", nifi23 = "suppress-nulls") @Default("NEVER")
            Nulls nulls,

            @Property("Allow Scientific Notation") @Default("false")
            boolean scientificNotation,

            @Property(value = "Output Grouping", nifi23 = "output-grouping") @Default("ARRAY")
            Grouping grouping,

            @Property(value = COMPRESSION, nifi23 = "compression-format") @Default("NONE")
            Compression compression,

            @Property(value = "Compression Level", nifi23 = "compression-level", min = 0, max = 9)
            @Default("1")
            @When(property = COMPRESSION, is = "GZIP")
            int compressionLevel,

            @Property(value = "Serialized JSON Input Handling", since = Property.Since.LATER_NIFI) @Default("ENABLED")
            OwnText ownText,

            @Property(value = TIMESTAMPS, since = Property.Since.LATER_NIFI) @Default("AUTO")
            Timestamps timestamps) {
        boolean passesThrough() {
            return ownText == OwnText.ENABLED && !pretty && timestamps == Timestamps.AUTO;
        }
    }

    public enum Nulls {
        /** Writes every field of the schema, as null if it has no value. */
        @Choice(value = "never-suppress", label = "Never Suppress")
        NEVER,
        /** Leaves out every field that is null or missing. */
        @Choice(value = "always-suppress", label = "Always Suppress")
        ALWAYS,
        /** Leaves out a field that the record lacks, and writes one that it has as null. */
        @Choice(value = "suppress-missing", label = "Suppress Missing Values")
        MISSING
    }

    public enum Grouping {
        /** One array, even for a single record or none. */
        @Choice(value = "output-array", label = "Array")
        ARRAY,
        /** Each record on a line of its own. */
        @Choice(value = "output-oneline", label = "One Line Per Object")
        LINES
    }

    public enum OwnText {
        /** It keeps its key order and its spelling of values, and missing fields stay missing. */
        @Choice(value = "ENABLED", label = "Enabled")
        ENABLED,
        /** Every record is written field by field. */
        @Choice(value = "DISABLED", label = "Disabled")
        DISABLED
    }

    public enum Timestamps {
        /** In the Timestamp Format if there is one, else as milliseconds since 1970. */
        @Choice(value = "AUTO", label = "Automatic")
        AUTO,
        /** In the Timestamp Format, which must be set. */
        @Choice(value = "FORMATTED_STRING", label = "Formatted String")
        FORMATTED,
        /** As whole milliseconds since 1970. */
        @Choice(value = "EPOCH_MILLISECONDS", label = "Epoch Milliseconds")
        MILLISECONDS,
        /** As seconds since 1970, with three decimals or as many more as it takes. */
        @Choice(value = "EPOCH_SECONDS", label = "Epoch Seconds")
        SECONDS
    }

    private final Settings settings;
    private final Layout.Cache layouts;

    public JsonRecordSetWriter(Settings settings) {
        this.settings = settings;
        this.layouts = new Layout.Cache(settings.formats());
        if (settings.pretty() && settings.grouping() == Grouping.LINES) {
            throw new SettingException(
                    PRETTY,
                    "an indented record does not fit on one line. Turn it off, or set \"Output Grouping\" to \"Array\".");
        }
        if (settings.timestamps() == Timestamps.FORMATTED && settings.formats().timestamp() == null) {
            throw new SettingException(TIMESTAMPS, "a formatted string needs a format. Set \"Timestamp Format\".");
        }
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return settings.schema().choose(attributes, ofRecords);
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) {
        SchemaMarks marks = settings.marks().marks(settings.marking(), schema);
        var format = new JsonFormat(settings, layouts, schema);
        return new FormatSink(isBare(marks) ? format : wrapped(format, marks), marks.attributes(), room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        SchemaMarks marks = settings.marks().marks(settings.marking(), schema);
        var format = new JsonFormat(settings, layouts, schema);
        if (isBare(marks)) return record -> format.text(record).toArray();
        WrappedFormat wrapped = wrapped(format, marks);
        return record -> wrapped.wrap(format.text(record));
    }

    private boolean isBare(SchemaMarks marks) {
        return settings.compression() == Compression.NONE && marks.header().length == 0;
    }

    private WrappedFormat wrapped(JsonFormat format, SchemaMarks marks) {
        return new WrappedFormat(format, marks.header(), settings.compression(), settings.compressionLevel());
    }
}
