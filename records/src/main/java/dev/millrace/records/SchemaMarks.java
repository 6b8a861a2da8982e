package dev.millrace.records;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.api.record.SchemaReferenceWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.records.avro.AvroSchemas;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What tells the next reader the schema of some output. A writer declares "Schema Write Strategy" as a {@link Strategy},
 * or as an enum of its own that has those constants' names and more, and includes {@link Settings}.
 *
 * @param header goes before the records, in a file and in each message
 */
public record SchemaMarks(byte[] header, Map<String, String> attributes) {
    public static final String STRATEGY = "Schema Write Strategy";

    private static final SchemaMarks NONE = new SchemaMarks(new byte[0], Map.of());

    public enum Strategy {
        /** Says nothing about the schema. */
        @Choice(value = "no-schema", label = "Do Not Write Schema")
        NONE,
        /** Puts the schema's name in schema.name, and its version and branch, if known, beside it. */
        @Choice(value = "schema-name", label = "Set 'schema.name' Attribute")
        NAME_ATTRIBUTE,
        /** Puts the whole schema in avro.schema. */
        @Choice(value = "full-schema-attribute", label = "Set 'avro.schema' Attribute")
        TEXT_ATTRIBUTE,
        /** Has the Schema Reference Writer add a header or attributes. */
        @Choice(value = "schema-reference-writer", label = "Schema Reference Writer")
        REFERENCE,
        /** Puts the Confluent header, with the schema's id in its registry, before the data. */
        @Choice(value = "confluent-encoded", label = "Confluent Schema Registry Reference")
        CONFLUENT
    }

    /** @param references The service that marks the output with its schema's id. */
    public record Settings(
            @Property("Schema Reference Writer") @When(property = STRATEGY, is = "REFERENCE", required = true) @Nullable
            SchemaReferenceWriter references) {
        /** The marks that the strategy asks for; none for a strategy of the writer's own. */
        public SchemaMarks marks(Enum<?> strategy, Schema schema) {
            return switch (strategy.name()) {
                case "NAME_ATTRIBUTE" -> new SchemaMarks(NONE.header, names(schema.origin()));
                case "TEXT_ATTRIBUTE" -> new SchemaMarks(NONE.header, Map.of("avro.schema", AvroSchemas.print(schema)));
                case "REFERENCE" ->
                    new SchemaMarks(requireNonNull(references).header(schema), references.attributes(schema));
                case "CONFLUENT" -> new SchemaMarks(ConfluentHeader.of(schema), Map.of());
                default -> NONE;
            };
        }
    }

    private static Map<String, String> names(Schema.Origin origin) {
        SchemaId id = origin.id();
        String name = id != null && id.name() != null ? id.name() : origin.name();
        if (name == null) {
            throw new BadDataException("the records' schema has no name to put in schema.name. Give the writer a schema"
                    + " of its own, or change its \"Schema Write Strategy\".");
        }
        var attributes = new LinkedHashMap<String, String>();
        attributes.put("schema.name", name);
        if (id != null && id.version() != null)
            attributes.put("schema.version", id.version().toString());
        if (id != null && id.branch() != null) attributes.put("schema.branch", id.branch());
        return attributes;
    }
}
