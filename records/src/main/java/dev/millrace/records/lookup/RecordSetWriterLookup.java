package dev.millrace.records.lookup;

import dev.millrace.api.Contents;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.util.SequencedMap;

/** Writes each FlowFile with one of several writers, which its attributes choose. */
@Component(nifi = "org.apache.nifi.lookup.RecordSetWriterLookup", bundle = "nifi-record-serialization-services-nar")
public final class RecordSetWriterLookup implements RecordWriter {
    /**
     * @param choice The name of the property that has the writer to use.
     * @param writers One writer per property.
     */
    public record Settings(
            @Property(NamedServices.CHOICE) @Default("${recordsetwriter.name}")
            Expression<String> choice,

            @Dynamic SequencedMap<String, RecordWriter> writers) {}

    private final NamedServices<RecordWriter> writers;

    public RecordSetWriterLookup(Settings settings) {
        writers = new NamedServices<>(settings.choice(), settings.writers());
    }

    @Override
    public Schema schema(FlowFile attributes, Schema ofRecords) {
        return writers.of(attributes).schema(attributes, ofRecords);
    }

    @Override
    public RecordSink open(FlowFile attributes, Schema schema, Contents room) throws IOException {
        return writers.of(attributes).open(attributes, schema, room);
    }

    @Override
    public MessagePrinter messages(FlowFile attributes, Schema schema) {
        return writers.of(attributes).messages(attributes, schema);
    }
}
