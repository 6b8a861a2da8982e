package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL over records. Plain filters and projections are compiled here, and share one read; the rest go to Calcite,
 * which is not loaded until one does. Any thread may use it.
 */
public final class RecordQueries {
    static final String TABLE = "FLOWFILE";

    private static final int MOST_PLANS = 256;

    /** Opens the destination of one query's result. */
    public interface Sinks {
        RecordSink open(Schema result) throws IOException;
    }

    /** Equal schemas of different origins are written differently, so results must not borrow each other's. */
    private record Key(String sql, List<String> tables, List<Schema> schemas, Schema.Origin origin) {}

    private static final class Plan {
        final Key key;
        final @Nullable PlainQuery plain;
        private @Nullable CalciteQuery general;

        Plan(Key key) {
            this.key = key;
            this.plain = key.tables().size() > 1
                    ? null
                    : PlainParser.parse(key.sql())
                            .flatMap(select ->
                                    PlainCompiler.compile(select, key.schemas().getFirst()))
                            .orElse(null);
        }

        synchronized CalciteQuery general() {
            if (general == null) general = CalcitePlanner.plan(key.sql(), key.tables(), key.schemas());
            return general;
        }
    }

    private final Clock clock;
    private final HeapLimit heap;
    private final Map<Key, Plan> plans = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<Key, Plan> eldest) {
            return size() > MOST_PLANS;
        }
    };

    /** @param heapLimit the most that one query may hold for sorts, groups, joins and windows */
    public RecordQueries(Clock clock, DataSize heapLimit) {
        this.clock = clock;
        this.heap = new HeapLimit(heapLimit);
    }

    /** Throws {@link SyntaxException} unless the text parses as a query. */
    public static void check(String sql) {
        if (PlainParser.parse(sql).isEmpty()) CalcitePlanner.check(sql);
    }

    /**
     * Runs named queries, and gives the sink that holds each one's result, in order.
     *
     * @throws BadDataException if the records cannot be read, or a query cannot be run on them
     */
    public List<RecordSink> run(SequencedMap<String, String> queries, QueryInput input, Sinks sinks)
            throws IOException {
        List<Plan> planned = queries.values().stream()
                .map(sql -> plan(sql, List.of(TABLE), List.of(input)))
                .toList();
        @Nullable RecordSink[] results = runPlain(planned, input, sinks);
        var all = new ArrayList<RecordSink>();
        for (String name : queries.keySet()) {
            RecordSink done = results[all.size()];
            all.add(done != null ? done : runGeneral(name, planned.get(all.size()), input, sinks));
        }
        return all;
    }

    /** As {@link #run}, for one query over several named tables. */
    public RecordSink join(String sql, List<String> tables, List<QueryInput> inputs, Sinks sinks) throws IOException {
        return plan(sql, tables, inputs).general().run(inputs, sinks, clock, heap);
    }

    private Plan plan(String sql, List<String> tables, List<QueryInput> inputs) {
        List<Schema> schemas = inputs.stream().map(QueryInput::schema).toList();
        synchronized (plans) {
            return plans.computeIfAbsent(
                    new Key(sql, tables, schemas, schemas.getFirst().origin()), Plan::new);
        }
    }

    /** Null for each query that is left to Calcite. */
    private static @Nullable RecordSink[] runPlain(List<Plan> plans, QueryInput input, Sinks sinks) throws IOException {
        @Nullable RecordSink[] results = new RecordSink[plans.size()];
        @Nullable PlainQuery[] running = new PlainQuery[plans.size()];
        int active = 0;
        for (int i = 0; i < results.length; i++) {
            PlainQuery query = plans.get(i).plain;
            if (query == null) continue;
            results[i] = sinks.open(query.schema());
            if (query.limit() == 0) continue;
            running[i] = query;
            active++;
        }
        if (active == 0) return results;
        try (RecordStream records = input.scan()) {
            DataRecord record;
            while (active > 0 && (record = records.next()) != null) {
                for (int i = 0; i < running.length; i++) {
                    PlainQuery query = running[i];
                    if (query == null || feed(query, record, results, i)) continue;
                    running[i] = null;
                    active--;
                }
            }
        }
        return results;
    }

    /** Whether the query wants more records. */
    private static boolean feed(PlainQuery query, DataRecord record, @Nullable RecordSink[] results, int index)
            throws IOException {
        try {
            DataRecord result = query.apply(record);
            if (result == null) return true;
            RecordSink sink = requireNonNull(results[index]);
            sink.write(result);
            return sink.count() < query.limit();
        } catch (NotPlainException e) {
            results[index] = null;
            return false;
        }
    }

    private RecordSink runGeneral(String name, Plan plan, QueryInput input, Sinks sinks) throws IOException {
        try {
            return plan.general().run(List.of(input), sinks, clock, heap);
        } catch (BadDataException e) {
            // With no records there is nothing to infer a schema from, and so no column is known.
            if (e instanceof SyntaxException && input.schema().fields().isEmpty()) {
                check(plan.key.sql());
                try (RecordStream records = input.scan()) {
                    if (records.next() == null) return sinks.open(input.schema());
                }
            }
            throw new BadDataException("query \"%s\": %s".formatted(name, e.getMessage()), e);
        }
    }
}
