package dev.millrace.records.avro;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.records.ByteSink;
import dev.millrace.records.FormatSink;
import dev.millrace.records.RecordFormat;
import dev.millrace.records.SchemaAccess;
import dev.millrace.records.SchemaMarks;
import dev.millrace.records.SchemaText;
import dev.millrace.records.WriterSchema;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Writes records in Avro's binary format: as a file that holds its schema, or bare, for readers that know it. */
@Component(nifi = "org.apache.nifi.avro.AvroRecordSetWriter", bundle = "nifi-record-serialization-services-nar")
public final class AvroRecordSetWriter implements RecordWriter {
    private static final String COMPRESSION = "Compression Format";

    /**
     * @param strategy How a reader of the output learns its schema.
     * @param codec How the output is compressed. Only a file with an embedded schema can be.
     */
    @NoEffect(
            value = {"Cache Size", "cache-size"},
            because = "Compiled schemas are cached without tuning.")
    @NoEffect(
            value = {"Encoder Pool Size", "encoder-pool-size"},
            because = "Encoders are cheap to make.")
    public record Settings(
            @Property(SchemaMarks.STRATEGY) @Default("EMBEDDED")
            Strategy strategy,

            @Include SchemaMarks.Settings marks,
            @Include WriterSchema schema,

            @Property(value = COMPRESSION, nifi23 = "compression-format") @Default("NONE")
            Codec codec) {}

    public enum Strategy {
        /** Writes an Avro file, with the schema in its header. */
        @Choice(value = "avro-embedded", label = "Embed Avro Schema")
        EMBEDDED,
        /** Writes bare records, and the schema's name in schema.name. */
        @Choice(value = "schema-name", label = "Set 'schema.name' Attribute")
        NAME_ATTRIBUTE,
        /** Writes bare records, and the whole schema in avro.schema. */
        @Choice(value = "full-schema-attribute", label = "Set 'avro.schema' Attribute")
        TEXT_ATTRIBUTE,
        /** Writes bare records, with the header or attributes of the Schema Reference Writer. */
        @Choice(value = "schema-reference-writer", label = "Schema Reference Writer")
        REFERENCE,
        /** Puts the Confluent header, with the schema's id in its registry, before the data. */
        @Choice(value = "confluent-encoded", label = "Confluent Schema Registry Reference")
        CONFLUENT,
        /** Writes bare records and nothing else. */
        @Choice(value = "no-schema", label = "Do Not Write Schema")
        NONE
    }

    private final Settings settings;
    private final Compiled<RecordEncoder> given = new Compiled<>();
    private final Compiled<RecordEncoder> derived = new Compiled<>();

    public AvroRecordSetWriter(Settings settings) {
        this.settings = settings;
        if (settings.codec() != Codec.NONE && settings.strategy() != Strategy.EMBEDDED) {
            throw new SettingException(
                    COMPRESSION,
                    "only a file with an embedded schema can be compressed. Set this to NONE, or \""
                            + SchemaMarks.STRATEGY + "\" to \"Embed Avro Schema\".");
        }
    }

    /** A writer of Avro files with their records' own schema, for steps that write Avro without a service. */
    public static AvroRecordSetWriter ofFiles(Codec codec) {
        var unused = new SchemaAccess.Settings(
                null,
                ExpressionLanguage.compile("${schema.name}", Environment.system()),
                null,
                null,
                ExpressionLanguage.compile("${avro.schema}", Environment.system(), SchemaText::parse),
                null);
        var inherited = new WriterSchema(WriterSchema.Strategy.INHERIT, unused);
        return new AvroRecordSetWriter(
                new Settings(Strategy.EMBEDDED, new SchemaMarks.Settings(null), inherited, codec));
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return settings.schema().choose(attributes, ofRecords);
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) {
        if (settings.strategy() != Strategy.EMBEDDED) {
            SchemaMarks marks = settings.marks().marks(settings.strategy(), schema);
            return new FormatSink(bare(schema, marks), marks.attributes(), room);
        }
        return schema.origin().avroText() != null
                ? new FormatSink(container(schema, TimeUnit.MILLISECONDS), Map.of(), room)
                : new DerivedSink(schema, room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        if (settings.strategy() == Strategy.EMBEDDED) {
            AvroFormat usual = container(schema, TimeUnit.MILLISECONDS);
            return record -> asFile(record, schema, usual, TimeUnit.MILLISECONDS);
        }
        AvroFormat.Bare format = bare(schema, settings.marks().marks(settings.strategy(), schema));
        var message = new AvroOutput();
        message.writeFixed(format.header().toArray());
        return record -> {
            message.truncate(format.header().length());
            format.encoder().append(record, message);
            return message.toArray();
        };
    }

    private byte[] asFile(DataRecord record, Schema schema, AvroFormat format, TimeUnit unit) throws IOException {
        try {
            var file = new ByteSink(1024);
            RecordFormat.Printer printer = format.open(file);
            printer.print(record);
            printer.finish();
            return file.toArray();
        } catch (ScalarEncoder.UnitTooCoarse e) {
            TimeUnit finer = finerThan(unit, e);
            return asFile(record, schema, container(schema, finer), finer);
        }
    }

    private AvroFormat.Bare bare(Schema schema, SchemaMarks marks) {
        return new AvroFormat.Bare(encoder(schema, AvroSchemas.print(schema)), Bytes.of(marks.header()));
    }

    private AvroFormat container(Schema schema, TimeUnit unit) {
        String text = schema.origin().avroText();
        if (text == null) text = SchemaDeriver.derive(schema, unit);
        return new AvroFormat.Container(encoder(schema, text), text, settings.codec());
    }

    private RecordEncoder encoder(Schema schema, String text) {
        boolean isDerived = schema.origin().avroText() == null;
        Compiled<RecordEncoder> cache = isDerived ? derived : given;
        RecordEncoder known = cache.find(text);
        return known != null ? known : cache.keep(text, RecordEncoder.of(ParsedSchema.ofData(text), isDerived));
    }

    private static TimeUnit finerThan(TimeUnit unit, ScalarEncoder.UnitTooCoarse reason) {
        if (unit == TimeUnit.NANOSECONDS) throw reason;
        return unit == TimeUnit.MILLISECONDS ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
    }

    /** Counts times in milliseconds, as NiFi does, until one has more digits; then writes all again in a finer unit. */
    private final class DerivedSink implements RecordSink {
        private final Schema schema;
        private final Contents room;
        private TimeUnit unit = TimeUnit.MILLISECONDS;
        private RecordSink sink;

        DerivedSink(Schema schema, Contents room) {
            this.schema = schema;
            this.room = room;
            this.sink = new FormatSink(container(schema, unit), Map.of(), room);
        }

        @Override
        public void write(DataRecord record) throws IOException {
            try {
                sink.write(record);
            } catch (ScalarEncoder.UnitTooCoarse e) {
                rewriteIn(finerThan(unit, e));
                write(record);
            }
        }

        @Override
        public long count() {
            return sink.count();
        }

        @Override
        public FlowFile finish(FlowFile file) throws IOException {
            return sink.finish(file);
        }

        private void rewriteIn(TimeUnit finer) throws IOException {
            Content written = sink.finish(FlowFile.create(Bytes.EMPTY, 0)).content();
            var rewritten = new FormatSink(container(schema, finer), Map.of(), room);
            try (RecordStream records = new AvroStream.Opener().open(written, null)) {
                for (DataRecord next = records.next(); next != null; next = records.next()) rewritten.write(next);
            }
            unit = finer;
            sink = rewritten;
        }
    }
}
