package dev.millrace.kafka.nifi1;

import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.kafka.ConsumeKafka;
import dev.millrace.kafka.RecordPacker;
import org.jspecify.annotations.Nullable;

/**
 * ConsumeKafka for records, under the name and settings that it has in NiFi 1, with its connection on the step. It reads
 * messages as records, and writes many to one FlowFile.
 */
@Component(
        nifi = Names.CONSUME + "Record_2_6",
        formerly = {
            Names.CONSUME + "Record_2_0",
            Names.CONSUME + "Record_1_0",
            Names.CONSUME + "Record_0_11",
            Names.CONSUME + "Record_0_10",
            Names.CONSUME + "2RecordCDP"
        },
        bundle = Names.BUNDLE,
        routes = {"success: The records.", "parse.failure: A message that cannot be read as records, unchanged."})
public final class ConsumeKafkaRecord_2_6 extends ConsumeKafka {
    /**
     * @param reader Reads each message.
     * @param writer Writes the FlowFiles.
     * @param shape What a record holds besides the message's value.
     * @param keyFormat How a record holds the message's key.
     * @param keyReader Reads each key.
     */
    public record Settings(
            @Include ConsumerSettings consumer,

            @Property(value = "Record Reader", nifi23 = "record-reader", formerly = "Value Record Reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer", formerly = "Record Value Writer")
            RecordWriter writer,

            @Property(value = "Output Strategy", nifi23 = "output-strategy") @Default("USE_VALUE")
            RecordPacker.Shape shape,

            @Property(value = "Key Format", nifi23 = "key-format")
            @Default("BYTES")
            @When(
                    property = "Output Strategy",
                    is = {"USE_WRAPPER", "INJECT_METADATA"})
            RecordPacker.KeyFormat keyFormat,

            @Property(value = "Key Record Reader", nifi23 = "key-record-reader")
            @When(property = "Key Format", is = "RECORD", required = true)
            @Nullable
            RecordReader keyReader) {

        private RecordPacker.Settings records() {
            return new RecordPacker.Settings(
                    reader, writer, shape, RecordPacker.Conflicts.NEW_FLOW_FILE, keyFormat, keyReader);
        }
    }

    public ConsumeKafkaRecord_2_6(Settings settings) {
        super(
                settings.consumer().current(Strategy.RECORD, null, settings.records()),
                settings.consumer().dialect());
    }
}
