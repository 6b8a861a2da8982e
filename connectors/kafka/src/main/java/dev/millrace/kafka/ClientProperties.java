package dev.millrace.kafka;

import dev.millrace.api.setting.SettingException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Checks the properties that users pass straight to Kafka's clients. */
final class ClientProperties {
    private static final String BYTES = "Messages are passed on as bytes. Use a Record Reader or Record Writer.";

    /** What to do in place of setting each. */
    private static final Map<String, String> RESERVED = Map.ofEntries(
            Map.entry("group.id", "Set \"Group ID\" on ConsumeKafka."),
            Map.entry("auto.offset.reset", "Set \"Auto Offset Reset\" on ConsumeKafka."),
            Map.entry("acks", "Set \"Delivery Guarantee\" on PublishKafka."),
            Map.entry("compression.type", "Set \"Compression Type\" on PublishKafka."),
            Map.entry("max.request.size", "Set \"Max Request Size\" on PublishKafka."),
            Map.entry(
                    "transactional.id",
                    "Each publisher needs an id of its own. Set \"Transactional ID Prefix\" on PublishKafka."),
            Map.entry("key.serializer", BYTES),
            Map.entry("value.serializer", BYTES),
            Map.entry("key.deserializer", BYTES),
            Map.entry("value.deserializer", BYTES));

    /** What would follow from setting each to true. */
    private static final Map<String, String> UNSAFE = Map.of(
            "enable.auto.commit", "offsets would be committed before their messages are safe",
            "transaction.two.phase.commit.enable", "the transaction of a process that died would never time out");

    private ClientProperties() {}

    static void check(String name, String value) {
        String advice = RESERVED.get(name);
        if (advice != null) throw new SettingException(name, "it cannot be set here. " + advice);
        if (UNSAFE.containsKey(name) && Boolean.parseBoolean(value.strip())) {
            throw new SettingException(name, UNSAFE.get(name) + ". Remove this property.");
        }
        for (ConfigDef client : List.of(ConsumerConfig.configDef(), ProducerConfig.configDef())) {
            ConfigDef.ConfigKey key = client.configKeys().get(name);
            if (key == null) continue;
            try {
                Object parsed = ConfigDef.parseType(name, value, key.type);
                if (key.validator != null) key.validator.ensureValid(name, parsed);
            } catch (ConfigException e) {
                throw new SettingException(name, "Kafka's client refuses it: " + e.getMessage());
            }
        }
    }
}
