package dev.millrace.processors.json;

import static java.util.Objects.requireNonNull;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.JsonChecks;
import dev.millrace.processors.content.Lines;
import dev.millrace.records.json.JsonScanner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Checks JSON content against a JSON Schema. A schema can refer only to its own parts: nothing is fetched. */
@Component(
        nifi = "org.apache.nifi.processors.standard.ValidateJson",
        routes = {"valid: It fits the schema.", "invalid: It does not.", "failure: It is not JSON."})
public final class ValidateJson implements Processor {
    private static final Route VALID = new Route("valid");
    private static final Route INVALID = new Route("invalid");
    private static final String SCHEMA = "JSON Schema";
    private static final int MOST_ERRORS = 100;

    /** If invalid, the first hundred faults. */
    @Writes
    static final String ERRORS = "json.validation.errors";

    /**
     * @param schema The schema, or the path of a file that holds it.
     * @param version The draft of a schema that does not name its own.
     * @param format Whether the content is one document or several.
     * @param maxStringLength Content with a longer string fails.
     */
    @Unsupported(
            value = "Schema Access Strategy",
            unless = "SCHEMA_CONTENT_PROPERTY",
            advice = "Put the schema, or the path of its file, in \"JSON Schema\".")
    @NoEffect(value = "Schema Name", because = "The schema is the one in \"JSON Schema\".")
    @NoEffect(value = "JSON Schema Registry", because = "The schema is the one in \"JSON Schema\".")
    public record Settings(
            @Property(SCHEMA) String schema,

            @Property(value = "JSON Schema Version", formerly = "Schema Version") @Default("DRAFT_2020_12")
            Draft version,

            @Property(value = "Input Format", since = Property.Since.LATER_NIFI) @Default("DOCUMENT")
            Format format,

            @Property("Max String Length") @Default("20 MB") DataSize maxStringLength) {}

    public enum Draft {
        /** Draft 4. */
        @Choice("DRAFT_4")
        DRAFT_4,
        /** Draft 6. */
        @Choice("DRAFT_6")
        DRAFT_6,
        /** Draft 7. */
        @Choice("DRAFT_7")
        DRAFT_7,
        /** Draft 2019-09. */
        @Choice("DRAFT_2019_09")
        DRAFT_2019_09,
        /** Draft 2020-12. */
        @Choice("DRAFT_2020_12")
        DRAFT_2020_12
    }

    public enum Format {
        /** One document. */
        @Choice("FLOW_FILE")
        DOCUMENT,
        /** One on each line. The first that is invalid decides. */
        @Choice("JSON_LINES")
        LINES
    }

    private final Settings settings;
    private final JsonMapper trees;
    private @Nullable Schema schema;

    public ValidateJson(Settings settings) {
        this.settings = settings;
        var limits = StreamReadConstraints.builder()
                .maxStringLength(Math.clamp(settings.maxStringLength().bytes(), 0, Integer.MAX_VALUE))
                .build();
        trees = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(limits)
                        .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                        .build())
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
        String text = settings.schema().strip();
        if (text.matches("\\w+://.*"))
            throw new SettingException(SCHEMA, "no schema is fetched. Give its JSON, or a file's path.");
        if (text.matches("(?s)\\{.*|true|false")) schema = compile(text);
    }

    @Override
    public void start(Context context) throws IOException {
        if (schema == null)
            schema = compile(Files.readString(Path.of(settings.schema().strip())));
    }

    private Schema compile(String text) {
        SchemaRegistryConfig guarded = SchemaRegistryConfig.builder()
                .pathType(PathType.JSON_PATH)
                .regularExpressionFactory(pattern -> new Regex(pattern)::find)
                .build();
        try {
            Schema compiled = SchemaRegistry.withDefaultDialect(
                            SpecificationVersion.valueOf(settings.version().name()),
                            registry -> registry.schemaRegistryConfig(guarded)
                                    .schemaLoader(loader -> loader.fetchRemoteResources(false)))
                    .getSchema(trees.readTree(text));
            compiled.initializeValidators();
            return compiled;
        } catch (SchemaException | JacksonException | IllegalArgumentException e) {
            throw new SettingException(
                    SCHEMA,
                    "it cannot be used: " + e.getMessage() + ". Correct it, and put all that it refers to in it.");
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(VALID, INVALID, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            String faults = settings.format() == Format.LINES ? faultsOfLines(file.content()) : faults(file.content());
            if (faults == null) out.send(VALID, file);
            else out.send(INVALID, file.with(ERRORS, faults));
        });
    }

    private @Nullable String faultsOfLines(Content content) throws IOException {
        try (var lines = new Lines(content)) {
            for (long number = 1; lines.next(); number++) {
                if (new JsonCursor(lines.bytes(), Long.MAX_VALUE).peek() == JsonScanner.END) continue;
                try {
                    String faults = faults(lines.bytes());
                    if (faults != null) return "line " + number + ": " + faults;
                } catch (BadDataException e) {
                    throw new BadDataException("In the document on line " + number + ": " + e.getMessage(), e);
                }
            }
        }
        return null;
    }

    private @Nullable String faults(Content document) throws IOException {
        JsonChecks.checkFitsAsTree(document.size());
        Bytes json = document.bytes();
        try {
            var tree = trees.readTree(json.array(), json.offset(), json.length());
            if (tree.isMissingNode()) throw JsonChecks.empty();
            var errors = requireNonNull(schema).validate(tree);
            return errors.isEmpty()
                    ? null
                    : errors.subList(0, Math.min(errors.size(), MOST_ERRORS)).toString();
        } catch (JacksonException e) {
            JsonCursor.onlyValue(json, settings.maxStringLength().bytes()); // It says where, if it finds the fault too.
            throw new BadDataException("The content is not JSON: " + e.getOriginalMessage() + ". Correct the text.", e);
        } catch (SchemaException | IllegalArgumentException | StackOverflowError e) {
            throw new BadDataException("The JSON Schema cannot be applied to this JSON: " + e + ".", e);
        }
    }
}
