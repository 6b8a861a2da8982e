package dev.millrace.records.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.records.FoundRecords;
import dev.millrace.records.SchemaAccess;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads JSON objects as records. They may stand in an array, one on each line, or simply one after another. A field that
 * the schema lacks is dropped, and one that the JSON lacks has its default, or is null.
 */
@Component(nifi = "org.apache.nifi.json.JsonTreeReader", bundle = "nifi-record-serialization-services-nar")
public final class JsonTreeReader implements RecordReader {
    static final String START = "Starting Field Strategy";
    private static final String START_NAME = "Starting Field Name";
    private static final int OUTLINES_KEPT = 256;

    /**
     * @param strategy Where the schema comes from.
     * @param start Where in the JSON the records are.
     * @param startingField The name of the field that holds the records: an array of them, or one. The first field of
     *     that name in each document counts, however deep it lies.
     * @param schemaScope What a given schema describes, when the records are in a nested field.
     * @param maxStringLength The length of the longest string to accept.
     * @param syntax How strictly the JSON must follow the standard.
     * @param allowComments Whether comments in the style of Java are accepted even under standard parsing.
     */
    @NoEffect(
            value = {"Schema Inference Cache", "schema-inference-cache"},
            because = "Inference is quick enough to need no cache.")
    public record Settings(
            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("INFER")
            Strategy strategy,

            @Include SchemaAccess.Settings access,

            @Property(value = START, nifi23 = "starting-field-strategy") @Default("ROOT")
            Start start,

            @Property(value = START_NAME, nifi23 = "starting-field-name")
            @When(property = START, is = "NESTED", required = true)
            @Nullable
            String startingField,

            @Property(value = "Schema Application Strategy", nifi23 = "schema-application-strategy")
            @Default("SELECTED_PART")
            @When(property = START, is = "NESTED")
            SchemaScope schemaScope,

            @Property("Max String Length") @Default("20 MB") DataSize maxStringLength,

            @Property(value = "Parsing Strategy", since = Property.Since.LATER_NIFI) @Default("STANDARD")
            Syntax syntax,

            @Property("Allow Comments") @Default("false") boolean allowComments,
            @Include TimeFormats formats) {}

    public enum Strategy {
        /** Works the schema out from all of the content, so that every value keeps its digits. */
        @Choice(value = "infer-schema", label = "Infer Schema")
        INFER,
        /** The registry's schema of the name in Schema Name. */
        @Choice(value = "schema-name", label = "Use 'Schema Name' Property")
        SCHEMA_NAME,
        /** The schema in Schema Text. */
        @Choice(value = "schema-text-property", label = "Use 'Schema Text' Property")
        SCHEMA_TEXT,
        /** The registry's schema that the Schema Reference Reader finds named in the data. */
        @Choice(value = "schema-reference-reader", label = "Schema Reference Reader")
        REFERENCE,
        /** The registry's schema whose id is in the Confluent header before the data. */
        @Choice(value = "confluent-encoded", label = "Confluent Content-Encoded Schema Reference")
        CONFLUENT
    }

    public enum Start {
        /** The outermost objects are the records. */
        @Choice(value = "ROOT_NODE", label = "Root Node")
        ROOT,
        /** The records are in the field that Starting Field Name names. */
        @Choice(value = "NESTED_FIELD", label = "Nested Field")
        NESTED
    }

    public enum SchemaScope {
        /** The whole document, of which the starting field is a part. */
        @Choice(value = "WHOLE_JSON", label = "Whole JSON")
        WHOLE_JSON,
        /** One of the records in the starting field. */
        @Choice(value = "SELECTED_PART", label = "Selected Part")
        SELECTED_PART
    }

    public enum Syntax {
        /** Only what the JSON standard allows. */
        @Choice(value = "STANDARD", label = "Standard")
        STANDARD,
        /**
         * Also comments, single quotes, bare keys, spare commas, control characters in strings, and numbers such as +1,
         * 007 and 1. with nothing after the point.
         */
        @Choice(value = "LENIENT", label = "Lenient")
        LENIENT
    }

    private final Settings settings;
    private final SchemaAccess access;
    private final UnaryOperator<JsonObjects> view;
    private final Layout.Cache layouts;
    private final int maxStringLength;
    private final boolean strict;
    private final @Nullable String startingField;
    private volatile @Nullable JsonFactory parsers;

    public JsonTreeReader(Settings settings) {
        this(settings, UnaryOperator.identity());
    }

    /** @param view makes the objects to read of those in the content */
    JsonTreeReader(Settings settings, UnaryOperator<JsonObjects> view) {
        this.view = view;
        this.settings = settings;
        access = new SchemaAccess(settings.strategy(), settings.access());
        layouts = new Layout.Cache(settings.formats());
        maxStringLength = Math.clamp(settings.maxStringLength().bytes(), 0, Integer.MAX_VALUE);
        startingField = settings.startingField();
        strict = startingField == null && settings.syntax() == Syntax.STANDARD && !settings.allowComments();
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        SchemaAccess.Found found = access.find(file, file.content());
        var records = new RecordScanner(found.schema() == null ? infer(found.data()) : layoutOf(found.schema()));
        return new JsonStream(objects(found.data()), records);
    }

    @Override
    public RecordStream readAsFound(FlowFile file, boolean converts) throws IOException {
        SchemaAccess.Found found = access.find(file, file.content());
        if (found.schema() == null) return read(file);
        Schema declared = layoutOf(found.schema()).schema;
        var records = new RecordScanner(infer(found.data(), TimeFormats.NONE));
        return FoundRecords.of(new JsonStream(objects(found.data()), records), declared, settings.formats(), converts);
    }

    @Override
    public MessageParser messages(FlowFile attributes) {
        return strict && !access.readsContent() ? new Messages(attributes) : RecordReader.super.messages(attributes);
    }

    private record JsonStream(JsonObjects objects, RecordScanner records) implements RecordStream {
        @Override
        public Schema schema() {
            return records.layout().schema;
        }

        @Override
        public @Nullable DataRecord next() throws IOException {
            return objects.next(records) ? records.last() : null;
        }

        @Override
        public void close() throws IOException {
            objects.close();
        }
    }

    private final class Messages implements MessageParser {
        private final FlowFile attributes;
        private final StrictObjects reused = new StrictObjects(maxStringLength);
        private final Outline outline = new Outline();
        private final Map<String, RecordScanner> byOutline = new HashMap<>();
        private final boolean outlinesTell = settings.formats().isEmpty();
        private @Nullable RecordScanner given;

        Messages(FlowFile attributes) {
            this.attributes = attributes;
        }

        @Override
        public void parse(Bytes message, Consumer<DataRecord> records) throws IOException {
            RecordScanner scanner = settings.strategy() == Strategy.INFER ? inferred(message) : given();
            JsonObjects objects = objectsOf(message);
            while (objects.next(scanner)) records.accept(scanner.last());
        }

        private JsonObjects objectsOf(Bytes message) throws IOException {
            return isWide(message) ? objects(message) : reused.open(message);
        }

        private RecordScanner given() {
            if (given == null) given = new RecordScanner(layoutOf(requireNonNull(access.schema(attributes))));
            return given;
        }

        private RecordScanner inferred(Bytes message) throws IOException {
            String key = outlinesTell ? outline.of(objectsOf(message)) : null;
            RecordScanner scanner = key == null ? null : byOutline.get(key);
            if (scanner != null) return scanner;
            scanner = new RecordScanner(infer(message));
            if (byOutline.size() == OUTLINES_KEPT) byOutline.clear();
            if (key != null) byOutline.put(key, scanner);
            return scanner;
        }
    }

    private Layout infer(Content content) throws IOException {
        return infer(content, settings.formats());
    }

    private Layout infer(Content content, TimeFormats formats) throws IOException {
        var inference = new JsonInference(formats);
        try (JsonObjects objects = objects(content)) {
            objects.readAll(inference);
        }
        return layouts.of(inference.schema());
    }

    private Layout layoutOf(Schema given) {
        boolean whole = startingField != null && settings.schemaScope() == SchemaScope.WHOLE_JSON;
        return layouts.of(whole ? selectedPart(given, requireNonNull(startingField)) : given);
    }

    private JsonObjects objects(Content content) throws IOException {
        return view.apply(objectsIn(content));
    }

    private JsonObjects objectsIn(Content content) throws IOException {
        JsonObjects handed = startingField == null ? HandedObjects.of(content, maxStringLength) : null;
        if (handed != null) return handed;
        if (strict && !isWide(content.slice(0, Math.min(2, content.size())).bytes())) {
            return new StrictObjects(maxStringLength).open(content);
        }
        return new ParsedObjects(parsers(), content, startingField);
    }

    /** JSON starts with ASCII, so UTF-16 and UTF-32 show by a zero or a byte order mark in the first two bytes. */
    private static boolean isWide(Bytes start) {
        if (start.length() < 2) return false;
        byte second = start.array()[start.offset() + 1];
        return start.array()[start.offset()] == 0 || second == 0 || second == (byte) 0xFE || second == (byte) 0xFF;
    }

    /** Made on first use, since most flows never need Jackson loaded. */
    private JsonFactory parsers() {
        JsonFactory known = parsers;
        if (known == null) {
            known = ParsedObjects.parsers(
                    maxStringLength, settings.allowComments(), settings.syntax() == Syntax.LENIENT);
            parsers = known;
        }
        return known;
    }

    /** The records in the shallowest field of that name. */
    private static Schema selectedPart(Schema whole, String name) {
        var pending = new ArrayDeque<>(List.of(whole));
        for (Schema schema = pending.poll(); schema != null; schema = pending.poll()) {
            for (Field field : schema.fields()) {
                Type type = field.type() instanceof Type.ListOf list ? list.element() : field.type();
                if (!(type instanceof Schema records)) continue;
                if (field.name().equals(name) || field.aliases().contains(name)) return records;
                pending.add(records);
            }
        }
        throw new BadDataException(("the schema has no field \"%s\" that holds records. Correct \"%s\", or set"
                        + " \"Schema Application Strategy\" to \"Selected Part\".")
                .formatted(name, START_NAME));
    }
}
