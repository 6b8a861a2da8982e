package dev.millrace.kafka.nifi1;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.kafka.KeyEncoding;
import dev.millrace.kafka.PublishKafka;
import dev.millrace.kafka.RecordMessages;
import org.jspecify.annotations.Nullable;

/**
 * PublishKafka under the name and settings that it has in NiFi 1, with its connection on the step. It publishes each
 * FlowFile as one message, or splits it at a demarcator.
 */
@Component(
        nifi = Names.PUBLISH + "_2_6",
        formerly = {
            Names.PUBLISH + "_2_0",
            Names.PUBLISH + "_1_0",
            Names.PUBLISH + "_0_11",
            Names.PUBLISH + "_0_10",
            Names.PUBLISH,
            Names.PUBLISH + "2CDP"
        },
        bundle = Names.BUNDLE,
        routes = {"success: Published.", "failure: What cannot be published, unless the Failure Strategy is Rollback."})
public final class PublishKafka_2_6 extends PublishKafka {
    /**
     * @param demarcator Splits the content into messages, leaving out empty ones.
     * @param key The key of every message. If unset, the attribute kafka.key is, where there is one.
     * @param keyEncoding How that text becomes the key's bytes.
     */
    public record Settings(
            @Include PublisherSettings publisher,

            @Property(value = "Message Demarcator", nifi23 = "message-demarcator") @Nullable
            Expression<String> demarcator,

            @Property(value = "Kafka Key", nifi23 = "kafka-key") @Nullable
            Expression<String> key,

            @Property(value = "Key Attribute Encoding", nifi23 = "key-attribute-encoding") @Default("UTF8")
            KeyEncoding keyEncoding) {}

    public PublishKafka_2_6(Settings settings) {
        super(settings.publisher()
                .current(settings.demarcator(), settings.key(), settings.keyEncoding(), RecordMessages.Settings.NONE));
    }
}
