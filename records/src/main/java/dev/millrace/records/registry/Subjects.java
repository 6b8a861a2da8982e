package dev.millrace.records.registry;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.records.avro.AvroSchemas;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.jspecify.annotations.Nullable;

/** The questions that are put to a Confluent-compatible registry, and the reading of its answers. */
final class Subjects {
    private static final int MAX_REFERENCES = 500;

    private final RegistryClient client;

    Subjects(RegistryClient client) {
        this.client = client;
    }

    Schema find(SchemaId id) {
        if (id.number() == null) {
            String subject = requireNonNull(id.name());
            Map<?, ?> entry = version(subject, id.version());
            return schema(
                    entry,
                    new SchemaId(
                            field(entry, "id", Number.class).longValue(),
                            subject,
                            field(entry, "version", Integer.class),
                            null));
        }
        String path = "/schemas/ids/" + id.number();
        Map<?, ?> entry = client.call(
                path,
                null,
                "the registry has no schema with the id " + id.number()
                        + ". Check that the data's producer uses the same registry.");
        for (Object use : client.optionalList(path + "/versions")) {
            if (use instanceof Map<?, ?> map
                    && map.get("subject") instanceof String subject
                    && map.get("version") instanceof Integer version)
                return schema(entry, new SchemaId(id.number(), subject, version, null));
        }
        return schema(entry, id);
    }

    int register(String subject, String avroText) {
        Map<?, ?> entry = client.call(
                "/subjects/" + RegistryClient.segment(subject) + "/versions",
                Map.of("schema", avroText),
                "the registry refuses the schema for the subject \"" + subject + "\".");
        return field(entry, "id", Integer.class);
    }

    private Map<?, ?> version(String subject, @Nullable Integer version) {
        return client.call(
                "/subjects/" + RegistryClient.segment(subject) + "/versions/" + (version == null ? "latest" : version),
                null,
                "the registry has no " + (version == null ? "" : "version " + version + " of the ") + "subject \""
                        + subject + "\".");
    }

    private Schema schema(Map<?, ?> entry, SchemaId id) {
        String which = "the registry's schema " + id.number();
        if (entry.get("schemaType") instanceof String type && !type.equals("AVRO"))
            throw new BadDataException(which + " is of the type " + type + ", and only AVRO can be read.");
        try {
            String text =
                    references(entry).isEmpty() ? field(entry, "schema", String.class) : new Inliner().inline(entry);
            return AvroSchemas.parseLeniently(text).withId(id);
        } catch (BadDataException e) {
            throw new BadDataException(which + " cannot be used: " + e.getMessage(), e);
        }
    }

    private static List<?> references(Map<?, ?> entry) {
        return entry.get("references") instanceof List<?> list ? list : List.of();
    }

    private static <T> T field(@Nullable Object entry, String name, Class<T> type) {
        Object value = entry instanceof Map<?, ?> map ? map.get(name) : null;
        if (type.isInstance(value)) return type.cast(value);
        throw new OutageException(
                "The schema registry's answer lacks \"" + name + "\". Check that its address is a registry's.");
    }

    /** Writes the types that a schema refers to into it. A class of its own, so that Avro's parser loads only for these. */
    private final class Inliner {
        private final org.apache.avro.Schema.Parser parser =
                new org.apache.avro.Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        private final Set<String> seen = new HashSet<>();

        String inline(Map<?, ?> entry) {
            for (Object reference : references(entry)) {
                if (!seen.add(field(reference, "name", String.class))) continue;
                if (seen.size() > MAX_REFERENCES)
                    throw new BadDataException("it refers to more than " + MAX_REFERENCES + " others.");
                inline(version(field(reference, "subject", String.class), field(reference, "version", Integer.class)));
            }
            try {
                return parser.parse(field(entry, "schema", String.class)).toString();
            } catch (AvroRuntimeException e) {
                throw new BadDataException(e.getMessage() + ".", e);
            }
        }
    }
}
