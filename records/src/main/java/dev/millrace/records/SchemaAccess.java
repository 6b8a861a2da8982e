package dev.millrace.records;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.SchemaId;
import dev.millrace.api.record.SchemaReferenceReader;
import dev.millrace.api.record.SchemaRegistry;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the schema that a reader or a writer is told to use. A component declares its own "Schema Access Strategy",
 * since the choices differ, and includes {@link Settings}. Of that enum's constants, those named {@code SCHEMA_TEXT},
 * {@code SCHEMA_NAME}, {@code REFERENCE} and {@code CONFLUENT} are served here; any other (infer, inherit, a header) is left to the
 * component.
 */
public final class SchemaAccess {
    public static final String STRATEGY = "Schema Access Strategy";
    /** The key of {@link #STRATEGY} in NiFi 2.3.0. */
    public static final String STRATEGY_23 = "schema-access-strategy";

    private static final String TEXT = "SCHEMA_TEXT";
    private static final String NAME = "SCHEMA_NAME";
    private static final String REFERENCE = "REFERENCE";
    private static final String CONFLUENT = "CONFLUENT";

    /**
     * @param registry The service that keeps the schemas.
     * @param name The name of the schema in the registry.
     * @param version The version of the schema in the registry; the latest if left out.
     * @param branch The branch of the schema, for a registry that has branches.
     * @param text The schema, in Avro's notation.
     * @param references The service that tells which of the registry's schemas the data was written with.
     */
    public record Settings(
            @Property(value = "Schema Registry", nifi23 = "schema-registry")
            @When(
                    property = STRATEGY,
                    is = {NAME, REFERENCE, CONFLUENT},
                    required = true)
            @Nullable
            SchemaRegistry registry,

            @Property(value = "Schema Name", nifi23 = "schema-name")
            @Default("${schema.name}")
            @When(property = STRATEGY, is = NAME)
            Expression<String> name,

            @Property(value = "Schema Version", nifi23 = "schema-version")
            @When(property = STRATEGY, is = NAME)
            @Nullable
            Expression<String> version,

            @Property(value = "Schema Branch", nifi23 = "schema-branch") @When(property = STRATEGY, is = NAME) @Nullable
            Expression<String> branch,

            @Property(value = "Schema Text", nifi23 = "schema-text")
            @Default("${avro.schema}")
            @When(property = STRATEGY, is = TEXT)
            Expression<SchemaText> text,

            @Property(value = "Schema Reference Reader", nifi23 = "schema-reference-reader")
            @When(property = STRATEGY, is = REFERENCE, required = true)
            @Nullable
            SchemaReferenceReader references) {}

    /**
     * @param schema null if the strategy leaves it to the component
     * @param data the content after any header that named the schema
     */
    public record Found(@Nullable Schema schema, Content data) {}

    private final String strategy;
    private final Settings settings;

    public SchemaAccess(Enum<?> strategy, Settings settings) {
        this.strategy = strategy.name();
        this.settings = settings;
        if (settings.version() != null && settings.branch() != null) {
            throw new SettingException(
                    "Schema Branch", "it cannot be set together with \"Schema Version\". Remove one.");
        }
    }

    /** Whether each content or message names its own schema, so that {@link #find} must see every one. */
    public boolean readsContent() {
        return strategy.equals(REFERENCE) || strategy.equals(CONFLUENT);
    }

    /** The schema that the attributes lead to; null if it is in the content, or left to the component. */
    public @Nullable Schema schema(FlowFile attributes) {
        return switch (strategy) {
            case TEXT -> settings.text().evaluate(attributes).schema();
            case NAME -> requireNonNull(settings.registry()).find(id(attributes));
            default -> null;
        };
    }

    /** For a reader: the schema of some content, and where its records are. */
    public Found find(FlowFile attributes, Content content) throws IOException {
        if (!readsContent()) return new Found(schema(attributes), content);
        SchemaReferenceReader references = settings.references();
        var reference = references == null ? ConfluentHeader.read(content) : references.read(attributes, content);
        return new Found(
                requireNonNull(settings.registry()).find(reference.id()),
                content.slice(reference.headerLength(), content.size() - reference.headerLength()));
    }

    /** The registry's schema of a name, in a version or else the latest. */
    public Schema named(String name, @Nullable Integer version) {
        return requireNonNull(settings.registry()).find(new SchemaId(null, name, version, null));
    }

    private SchemaId id(FlowFile attributes) {
        String name = textOf(settings.name(), attributes);
        if (name == null) {
            throw new BadDataException(
                    "\"Schema Name\" (%s) is empty for this FlowFile. Set the attribute that it refers to."
                            .formatted(settings.name().text()));
        }
        String version = textOf(settings.version(), attributes);
        try {
            return new SchemaId(
                    null,
                    name,
                    version == null ? null : Integer.valueOf(version),
                    textOf(settings.branch(), attributes));
        } catch (NumberFormatException e) {
            throw new BadDataException("\"Schema Version\" is \"" + version + "\". Give a whole number.", e);
        }
    }

    private static @Nullable String textOf(@Nullable Expression<String> setting, FlowFile attributes) {
        String text = setting == null ? "" : setting.evaluate(attributes).strip();
        return text.isEmpty() ? null : text;
    }
}
