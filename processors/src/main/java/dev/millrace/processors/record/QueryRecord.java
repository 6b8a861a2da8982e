package dev.millrace.processors.record;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.records.FormatSink;
import dev.millrace.records.sql.QueryInput;
import dev.millrace.records.sql.RecordQueries;
import dev.millrace.records.sql.SqlTemplate;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL over the records of each FlowFile, which form a table named {@code FLOWFILE}. Each query is a property, and
 * its result goes to the route of the same name. If any query fails, the FlowFile goes to {@code failure} and no result
 * is sent; otherwise it goes to {@code original}.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.QueryRecord",
        routes = {
            "(a property's name): The result of its query.",
            "original: The input, once all queries have run.",
            "failure: The input, unchanged, if it cannot be read or a query fails."
        })
public final class QueryRecord extends RecordProcessor {
    /** The route this FlowFile took. */
    @Writes
    static final String ROUTE = "QueryRecord.Route";

    /** The number of records that the query gave. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;

    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    private static final int SHARE_OF_HEAP = 4;

    /**
     * @param reader Reads the incoming records.
     * @param writer Writes each query's result.
     * @param includeEmpty Whether a query that gives no records still sends a FlowFile.
     * @param escapeValues Whether the value of an expression inside quotes is kept from ending them. Turn it off only
     *     for a query that doubles the quotes in its values itself. Not in NiFi.
     * @param memoryLimit The most that one query may hold for its sorts, groups, joins and windows; a quarter of the
     *     heap if this is not set. Not in NiFi.
     * @param queries One query per property, such as {@code SELECT * FROM FLOWFILE WHERE total > 100}.
     */
    @NoEffect(
            value = {"Default Decimal Precision", "dbf-default-precision"},
            because = "The precision of every decimal column is known.")
    @NoEffect(
            value = {"Default Decimal Scale", "dbf-default-scale"},
            because = "The scale of every decimal column is known.")
    @NoEffect(value = "cache-schema", because = "A query is planned once for each schema.")
    public record Settings(
            @Property(value = "Record Reader", nifi23 = "record-reader")
            RecordReader reader,

            @Property(value = "Record Writer", nifi23 = "record-writer")
            RecordWriter writer,

            @Property(value = "Include Zero Record FlowFiles", nifi23 = "include-zero-record-flowfiles")
            @Default("true")
            boolean includeEmpty,

            @Property(value = "Escape Quoted Values", since = Property.Since.MILLRACE) @Default("true")
            boolean escapeValues,

            @Property(value = "Query Memory Limit", since = Property.Since.MILLRACE) @Nullable
            DataSize memoryLimit,

            @Dynamic SequencedMap<Route, Expression<String>> queries) {}

    private final Settings settings;
    private final SequencedMap<Route, SqlTemplate> templates = new LinkedHashMap<>();
    private @Nullable RecordQueries engine;

    public QueryRecord(Settings settings) {
        this.settings = settings;
        settings.queries.forEach((route, sql) -> {
            if (route.equals(Route.ORIGINAL) || route.equals(Route.FAILURE)) {
                throw new SettingException(route.name(), "This route is for the incoming FlowFile. Rename the query.");
            }
            try {
                sql.constant().ifPresent(RecordQueries::check);
            } catch (SyntaxException e) {
                throw new SettingException(route.name(), String.valueOf(e.getMessage()));
            }
            templates.put(route, new SqlTemplate(sql, settings.escapeValues));
        });
    }

    @Override
    public void start(Context context) {

        engine = new RecordQueries(
                context.clock(), Objects.requireNonNullElse(settings.memoryLimit, defaultMemoryLimit()));
    }

    static DataSize defaultMemoryLimit() {
        return new DataSize(Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP);
    }

    @Override
    public Set<Route> routes() {
        var routes = new LinkedHashSet<>(templates.keySet());
        routes.addAll(List.of(Route.ORIGINAL, Route.FAILURE));
        return routes;
    }

    @Override
    public Purity purity() {
        return purityOf(settings.queries.values().stream());
    }

    @Override
    void process(FlowFile file, Output out) throws IOException {
        var queries = new LinkedHashMap<String, String>();
        templates.forEach((route, template) -> queries.put(route.name(), template.evaluate(file)));
        RecordWriter writer = settings.writer;
        var results = new LinkedHashMap<Route, FlowFile>();
        long written = 0;
        try (var input = new QueryInput(settings.reader, file)) {
            Iterator<RecordSink> sinks = requireNonNull(engine)
                    .run(queries, input, schema -> writer.open(file, writer.schema(file, schema), out))
                    .iterator();
            for (Route route : templates.keySet()) {
                RecordSink sink = sinks.next();
                if (sink.count() > 0 || settings.includeEmpty) results.put(route, sink.finish(file.child(Bytes.EMPTY)));
                written += sink.count();
            }
            out.count("Records Read", input.recordsRead());
        }
        out.count("Records Written", written);
        results.put(Route.ORIGINAL, file);
        results.forEach((route, result) -> out.send(route, result.with(ROUTE, route.name())));
    }

    @Override
    void fail(FlowFile file, String reason, Output out) {
        out.fail(file.with(ROUTE, Route.FAILURE.name()), reason);
    }
}
