package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Durations;
import dev.millrace.api.setting.SettingException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** Checks the properties that users pass straight to Kafka's clients. */
final class ClientProperties {
    private static final String BYTES = "Messages are passed on as bytes. Use a Record Reader or Record Writer.";
    private static final String PARTITIONERS = "org.apache.kafka.clients.producer.";
    private static final Pattern TIME_WITH_UNIT = Pattern.compile("\\s*[\\d.]+\\s*\\p{Alpha}+\\s*");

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

    /** Kafka declares these as plain lists, and would miss a class only when a client is made. */
    private static final Set<String> CLASS_LISTS =
            Set.of("interceptor.classes", "metric.reporters", "partition.assignment.strategy");

    private ClientProperties() {}

    /** The properties as today's clients take them. */
    static Map<String, String> checked(Map<String, String> given) {
        var checked = new LinkedHashMap<String, String>();
        given.forEach((name, value) -> {
            switch (name.equals(ProducerConfig.PARTITIONER_CLASS_CONFIG) ? value.strip() : "") {
                // Kafka 4 lacks these two classes, and does their work by itself.
                case PARTITIONERS + "internals.DefaultPartitioner" -> {}
                case PARTITIONERS + "UniformStickyPartitioner" ->
                    checked.put(ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG, "true");
                default -> checked.put(name, withoutUnit(name, value));
            }
        });
        checked.forEach(ClientProperties::check);
        return checked;
    }

    /** As in NiFi, a property in milliseconds can be given as a duration. */
    private static String withoutUnit(String name, String value) {
        if (!name.endsWith(".ms") || !TIME_WITH_UNIT.matcher(value).matches()) return value;
        try {
            return String.valueOf(Durations.parse(value).toMillis());
        } catch (BadDataException | IllegalArgumentException e) {
            throw new SettingException(name, String.valueOf(e.getMessage()));
        }
    }

    private static void check(String name, String value) {
        String advice = RESERVED.get(name);
        // It is what Millrace uses anyway.
        boolean namesBytes = BYTES.equals(advice) && value.contains(".serialization.ByteArray");
        if (advice != null && !namesBytes) throw new SettingException(name, "it cannot be set here. " + advice);
        if (UNSAFE.containsKey(name) && Boolean.parseBoolean(value.strip())) {
            throw new SettingException(name, UNSAFE.get(name) + ". Remove this property.");
        }
        for (ConfigDef client : List.of(ConsumerConfig.configDef(), ProducerConfig.configDef())) {
            ConfigDef.ConfigKey key = client.configKeys().get(name);
            if (key == null) continue;
            if (key.type == ConfigDef.Type.CLASS || CLASS_LISTS.contains(name)) checkClasses(name, value);
            try {
                Object parsed = ConfigDef.parseType(name, value, key.type);
                if (key.validator != null) key.validator.ensureValid(name, parsed);
            } catch (ConfigException e) {
                throw new SettingException(name, "Kafka's client refuses it: " + e.getMessage());
            }
        }
    }

    private static void checkClasses(String property, String names) {
        for (String name : names.split(",", -1)) {
            try {
                if (!name.isBlank())
                    Class.forName(name.strip(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException e) {
                throw new SettingException(
                        property,
                        "there is no class " + name.strip() + ". Put its jar in plugins/lib, or remove this property.");
            }
        }
    }
}
