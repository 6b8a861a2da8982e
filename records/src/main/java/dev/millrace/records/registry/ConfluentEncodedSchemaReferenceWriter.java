package dev.millrace.records.registry;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaReferenceWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.records.ConfluentHeader;
import dev.millrace.records.avro.AvroSchemas;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the schema's id in the five bytes that Confluent's deserializers expect before each message. The schema must have
 * come from a ConfluentSchemaRegistry, unless this service is told to register it.
 */
@Component(
        nifi = "org.apache.nifi.confluent.schemaregistry.ConfluentEncodedSchemaReferenceWriter",
        bundle = "nifi-confluent-platform-nar")
public final class ConfluentEncodedSchemaReferenceWriter implements SchemaReferenceWriter {
    private static final String SUBJECT = "Register Under Subject";

    /**
     * @param subject Registers each schema that is written under this subject, such as orders-value, and writes the id that
     *     it gets. If left out, nothing is registered.
     * @param registry The ConfluentSchemaRegistry to register in.
     */
    public record Settings(
            @Property(value = SUBJECT, since = Property.Since.MILLRACE, environment = true) @Nullable
            String subject,

            @Property(value = "Schema Registry", since = Property.Since.MILLRACE)
            @When(property = SUBJECT, required = true)
            @Nullable
            OpenRegistry registry) {}

    private final Settings settings;

    public ConfluentEncodedSchemaReferenceWriter(Settings settings) {
        if (settings.subject() != null && settings.subject().isBlank())
            throw new SettingException(SUBJECT, "it is empty. Name a subject, such as orders-value, or remove it.");
        this.settings = settings;
    }

    @Override
    public byte[] header(Schema schema) {
        if (settings.subject() == null) return ConfluentHeader.of(schema);
        return ConfluentHeader.of(
                requireNonNull(settings.registry()).register(settings.subject(), AvroSchemas.print(schema)));
    }

    @Override
    public Map<String, String> attributes(Schema schema) {
        return Map.of();
    }
}
