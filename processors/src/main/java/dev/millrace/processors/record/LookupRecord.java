package dev.millrace.processors.record;

import dev.millrace.api.Bytes;
import dev.millrace.api.Contents;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.path.RecordEditor;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks up values of each record in a lookup service, and puts what it finds into the record. Records can also be routed
 * by whether anything was found. They keep their order.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.LookupRecord",
        routes = {
            "success: All records, unless routing to matched or unmatched.",
            "matched: The records that were found, if so routing.",
            "unmatched: The others, if so routing.",
            "failure: The input, unchanged, if it cannot be read or written."
        })
public final class LookupRecord extends RecordProcessor {
    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;

    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    private static final String UPDATE_STRATEGY = "Record Update Strategy";

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes the enriched records. If it inherits their schema, that includes whatever was inserted.
     * @param service Finds the values.
     * @param rootPath Selects records, or arrays of records, inside each record. The other paths then start from each of
     *     those, and the record is matched only if all of them are.
     * @param routing Where the records go.
     * @param contents How a result that is a record is inserted.
     * @param update Where a result is put.
     * @param resultPath The field that takes the result. Without it, the result only decides the route.
     * @param keyPaths One RecordPath per property. With Result RecordPath, each is named after a part of the service's
     *     key, usually {@code key}, and must select exactly one value that is not null. When existing values are
     *     replaced, the names do not matter, and every selected value is looked up.
     */
    @NoEffect(
            value = {"Cache Size", "record-path-lookup-miss-result-cache-size"},
            because = "Keys are looked up in batches, and the lookup service does the caching.")
    public record Settings(
            @Property(value = "Record Reader", nifi23 = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            RecordWriter writer,

            @Property(value = "Lookup Service", nifi23 = "lookup-service")
            LookupService service,

            @Property("Root Record Path") @Nullable Expression<RecordPath> rootPath,

            @Property(value = "Routing Strategy", nifi23 = "routing-strategy") @Default("SUCCESS")
            Routing routing,

            @Property(value = "Record Result Contents", nifi23 = "result-contents") @Default("ENTIRE_RECORD")
            ResultContents contents,

            @Property(value = UPDATE_STRATEGY, nifi23 = "record-update-strategy") @Default("USE_PROPERTY")
            Update update,

            @Property(value = "Result RecordPath", nifi23 = "result-record-path")
            @When(property = UPDATE_STRATEGY, is = "USE_PROPERTY")
            @Nullable
            Expression<RecordPath> resultPath,

            @Dynamic SequencedMap<String, Expression<RecordPath>> keyPaths) {}

    public enum Routing {
        /** Every record goes to {@code success}, whether or not anything was found. */
        @Choice(value = "route-to-success", label = "Route to 'success'")
        SUCCESS,
        /** A record goes to {@code matched} if all of its keys were found, and otherwise to {@code unmatched}. */
        @Choice(value = "route-to-matched-unmatched", label = "Route to 'matched' or 'unmatched'")
        BY_MATCH
    }

    public enum ResultContents {
        /** The result becomes the value of the field. */
        @Choice(value = "insert-entire-record", label = "Insert Entire Record")
        ENTIRE_RECORD,
        /** The result's fields are set in the record that is already there. */
        @Choice(value = "record-fields", label = "Insert Record Fields")
        RECORD_FIELDS
    }

    public enum Update {
        /** Each value that was looked up is replaced by its result. */
        @Choice(value = "replace-existing-values", label = "Replace Existing Values")
        IN_PLACE,
        /** The result goes where Result RecordPath says. */
        @Choice(value = "use-property", label = "Use \"Result RecordPath\" Property", formerly = "Use Property")
        USE_PROPERTY
    }

    private final Settings settings;
    private final LookupService service;
    private final List<Expression<RecordPath>> keyPaths;
    private final RecordEditor editor = new RecordEditor();

    public LookupRecord(Settings settings) {
        this.settings = settings;
        boolean namesKeys = settings.update == Update.USE_PROPERTY && !settings.keyPaths.isEmpty();
        this.service =
                namesKeys ? settings.service.withKeyNames(List.copyOf(settings.keyPaths.keySet())) : settings.service;
        this.keyPaths = inKeyOrder(settings, service.keyNames());
    }

    /** The paths of the service's key first, in its order, then any others. */
    private static List<Expression<RecordPath>> inKeyOrder(Settings settings, List<String> keyNames) {
        var names = new LinkedHashSet<String>();
        if (settings.update == Update.USE_PROPERTY || settings.keyPaths.isEmpty()) {
            names.addAll(keyNames);
        } else if (keyNames.size() != 1) {
            throw new SettingException(
                    UPDATE_STRATEGY,
                    "a value can be replaced only by a service whose key has one part, and this one's has " + keyNames
                            + ". Use Result RecordPath.");
        }
        names.addAll(settings.keyPaths.keySet());
        var paths = new ArrayList<Expression<RecordPath>>();
        for (String name : names) {
            Expression<RecordPath> path = settings.keyPaths.get(name);
            if (path == null) {
                throw new SettingException(
                        name,
                        "the lookup service needs this key. Add a property named \"" + name
                                + "\" whose value is a RecordPath, such as /id.");
            }
            paths.add(path);
        }
        return paths;
    }

    @Override
    public Set<Route> routes() {
        return settings.routing == Routing.SUCCESS
                ? Set.of(Route.SUCCESS, Route.FAILURE)
                : Set.of(Route.MATCHED, Route.UNMATCHED, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return purityOf(Stream.concat(keyPaths.stream(), Stream.of(settings.rootPath, settings.resultPath)));
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        Map<Route, RecordSink> sinks = enrich(file, out);
        var finished = new LinkedHashMap<Route, FlowFile>();
        for (var sink : sinks.entrySet()) {
            finished.put(sink.getKey(), sink.getValue().finish(file.child(Bytes.EMPTY)));
        }
        finished.forEach(out::send);
        sinks.forEach((route, sink) -> {
            out.count(RECORDS_PROCESSED, sink.count());
            out.count("Records Routed to " + route, sink.count());
        });
        out.drop(file);
    }

    private Map<Route, RecordSink> enrich(FlowFile file, Contents room) throws IOException {
        Enrichment enrichment = enrichment(file);
        return WideningWriter.run(settings.writer, file, room, writer -> {
            try (var chunks = new Chunks(settings.reader, file)) {
                writer.include(chunks.schema());
                for (List<DataRecord> records = chunks.next(); !records.isEmpty(); records = chunks.next()) {
                    BitSet unmatched = enrichment.enrich(records);
                    if (settings.routing == Routing.SUCCESS) writer.write(records);
                    else writer.write(records, index -> unmatched.get(index) ? Route.UNMATCHED : Route.MATCHED);
                }
            }
        });
    }

    private Enrichment enrichment(FlowFile file) {
        RecordPath[] paths = evaluate(keyPaths, file);
        Enrichment.Lookup lookup = keys -> keys.isEmpty() ? new Object[0] : service.lookUp(keys, file);
        Enrichment enrichment = settings.update == Update.IN_PLACE
                ? new ReplaceValues(paths, lookup)
                : new InsertResult(paths, service.keyNames().size(), lookup, insertion(file));
        return settings.rootPath == null
                ? enrichment
                : new EnrichChildren(settings.rootPath.evaluate(file), enrichment);
    }

    private InsertResult.Insertion insertion(FlowFile file) {
        if (settings.resultPath == null) return (record, result) -> record;
        RecordPath path = settings.resultPath.evaluate(file);
        return (record, result) -> path.update(record, target -> combine(record, target, result));
    }

    private Object combine(DataRecord record, RecordPath.Match target, Object result) {
        Object old = target.value();
        if (settings.contents == ResultContents.RECORD_FIELDS
                && old instanceof DataRecord destination
                && result instanceof DataRecord fields) {
            return editor.setAll(destination, fields);
        }
        // As in NiFi, a result for "/" becomes a field named "root", and does not replace the record.
        return record.equals(old) ? editor.set(record, target.field().name(), result) : result;
    }
}
