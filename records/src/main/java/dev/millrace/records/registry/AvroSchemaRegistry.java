package dev.millrace.records.registry;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.api.record.SchemaRegistry;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.records.avro.AvroSchemas;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;

/** Keeps Avro schemas in the flow itself, for readers and writers to find by name. */
@Component(nifi = "org.apache.nifi.schemaregistry.services.AvroSchemaRegistry", bundle = "nifi-registry-nar")
public final class AvroSchemaRegistry implements SchemaRegistry {
    /**
     * @param validation How closely the schemas are checked.
     * @param schemas One property for each schema: its name, and its text in Avro's notation.
     */
    public record Settings(
            @Property(
                    value = "Validation Strategy",
                    nifi23 = "avro-reg-validated-field-names",
                    formerly = "Validate Field Names")
            @Default("VALIDATE")
            Validation validation,

            @Dynamic SequencedMap<String, String> schemas) {}

    public enum Validation {
        /** Names and defaults must be as Avro demands. */
        @Choice(value = "true", label = "Validate", formerly = "VALIDATE")
        VALIDATE,
        /** Any name will do, such as one with a space. */
        @Choice(value = "false", label = "None", formerly = "NONE")
        NONE
    }

    private final Map<String, Schema> schemas = new TreeMap<>();

    public AvroSchemaRegistry(Settings settings) {
        settings.schemas().forEach((name, text) -> {
            try {
                Schema schema = settings.validation() == Validation.VALIDATE
                        ? AvroSchemas.parse(text)
                        : AvroSchemas.parseLeniently(text);
                schemas.put(name, schema.withId(new SchemaId(null, name, null, null)));
            } catch (BadDataException e) {
                throw new SettingException(name, String.valueOf(e.getMessage()));
            }
        });
    }

    @Override
    public boolean isSelfContained() {
        return true;
    }

    @Override
    public Schema find(SchemaId id) {
        if (id.name() == null) {
            throw new BadDataException("the data names its schema by the id " + id.number()
                    + ", but an AvroSchemaRegistry knows only names. Use a ConfluentSchemaRegistry.");
        }
        Schema schema = schemas.get(id.name());
        if (schema != null) return schema;
        throw new BadDataException("the registry has no schema \"" + id.name() + "\". "
                + (schemas.isEmpty()
                        ? "Add it as a property."
                        : "It has " + String.join(", ", schemas.keySet()) + "."));
    }
}
