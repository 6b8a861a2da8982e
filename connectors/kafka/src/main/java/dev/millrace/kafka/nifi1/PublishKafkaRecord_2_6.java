package dev.millrace.kafka.nifi1;

import dev.millrace.api.Expression;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.kafka.KeyEncoding;
import dev.millrace.kafka.PublishKafka;
import dev.millrace.kafka.RecordMessages;
import org.jspecify.annotations.Nullable;

/**
 * PublishKafka for records, under the name and settings that it has in NiFi 1, with its connection on the step. It
 * publishes a message for each record.
 */
@Component(
        nifi = Names.PUBLISH + "Record_2_6",
        formerly = {
            Names.PUBLISH + "Record_2_0",
            Names.PUBLISH + "Record_1_0",
            Names.PUBLISH + "Record_0_11",
            Names.PUBLISH + "Record_0_10",
            Names.PUBLISH + "2RecordCDP"
        },
        bundle = Names.BUNDLE,
        routes = {"success: Published.", "failure: What cannot be published, unless the Failure Strategy is Rollback."})
public final class PublishKafkaRecord_2_6 extends PublishKafka {
    /**
     * @param reader Reads the FlowFile as records, each of which becomes a message.
     * @param writer Writes each message's value.
     * @param shape What of a message a record holds.
     * @param keyField The field that holds each message's key. Without one, messages have no key.
     * @param keyWriter Writes keys that are records.
     * @param placement Where each message's topic and partition come from.
     */
    public record Settings(
            @Include PublisherSettings publisher,

            @Property(value = "Record Reader", nifi23 = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            RecordWriter writer,

            @Property(value = "Publish Strategy", nifi23 = "publish-strategy") @Default("USE_VALUE")
            RecordMessages.Shape shape,

            @Property(value = "Message Key Field", nifi23 = "message-key-field")
            @When(property = "Publish Strategy", is = "USE_VALUE")
            @Nullable
            Expression<String> keyField,

            @Property(value = "Record Key Writer", nifi23 = "record-key-writer") @Nullable
            RecordWriter keyWriter,

            @Property("Record Metadata Strategy")
            @Default("FROM_PROPERTIES")
            @When(property = "Publish Strategy", is = "USE_WRAPPER")
            RecordMessages.Placement placement) {

        private RecordMessages.Settings records() {
            return new RecordMessages.Settings(reader, writer, shape, keyField, keyWriter, placement);
        }
    }

    public PublishKafkaRecord_2_6(Settings settings) {
        super(settings.publisher().current(null, null, KeyEncoding.NONE, settings.records()));
    }
}
