package dev.millrace.processors.record;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Contents;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.MergedAttributes;
import dev.millrace.records.FormatSink;
import dev.millrace.records.sql.QueryInput;
import dev.millrace.records.sql.RecordQueries;
import dev.millrace.records.sql.SqlTemplate;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Waits for both of the FlowFiles that ForkEnrichment made of one, and joins their records. */
@Component(
        nifi = "org.apache.nifi.processors.standard.JoinEnrichment",
        routes = {
            "joined: The joined records, with the attributes that both inputs have in common.",
            "original: Both inputs, once they are joined.",
            "timeout: A FlowFile whose partner did not come in time.",
            "failure: Both inputs, unchanged, if they cannot be joined."
        })
public final class JoinEnrichment implements Gatherer {
    private static final Route JOINED = new Route("joined");
    private static final Route TIMEOUT = new Route("timeout");
    static final String STRATEGY = "Join Strategy";
    static final String DEFAULT_SQL =
            "SELECT original.*, enrichment.* FROM original LEFT OUTER JOIN enrichment ON original.id = enrichment.id";

    /** The number of records written. */
    @Writes
    static final String RECORD_COUNT = FormatSink.RECORD_COUNT;
    /** The media type of the writer's format. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param originalReader Reads the original FlowFile.
     * @param enrichmentReader Reads the enrichment FlowFile.
     * @param writer Writes the joined records.
     * @param strategy How the records are joined.
     * @param sql A query over the tables {@code original} and {@code enrichment}.
     * @param insertionPath Selects the records, in each original one, that get the enrichment's fields.
     * @param timeout How long a FlowFile waits for its partner.
     */
    @NoEffect(
            value = {"Maximum Number of Bins", "Maximum number of Bins"},
            because = "Any number of FlowFiles can wait for their partners.")
    @NoEffect(
            value = {"Default Decimal Precision", "dbf-default-precision"},
            because = "The precision of every decimal column is known.")
    @NoEffect(
            value = {"Default Decimal Scale", "dbf-default-scale"},
            because = "The scale of every decimal column is known.")
    public record Settings(
            @Property("Original Record Reader") RecordReader originalReader,
            @Property("Enrichment Record Reader") RecordReader enrichmentReader,
            @Property("Record Writer") RecordWriter writer,
            @Property(STRATEGY) @Default("WRAPPER") Strategy strategy,

            @Property("SQL") @Default(DEFAULT_SQL) @When(property = STRATEGY, is = "SQL")
            Expression<String> sql,

            @Property("Insertion Record Path") @Default("/") @When(property = STRATEGY, is = "INSERT")
            Expression<RecordPath> insertionPath,

            @Property("Timeout") @Default("10 min") Duration timeout) {}

    public enum Strategy {
        /** The records at the same position become the fields {@code original} and {@code enrichment} of a new one. */
        @Choice("Wrapper")
        WRAPPER,
        /** The result of a query. */
        @Choice("SQL")
        SQL,
        /** Each original record gets the fields of the enrichment record at its position. */
        @Choice("Insert Enrichment Fields")
        INSERT
    }

    private final Settings settings;
    private final SqlTemplate sql;
    private final PositionalJoin byPosition;
    private @Nullable RecordQueries queries;

    public JoinEnrichment(Settings settings) {
        this.settings = settings;
        sql = new SqlTemplate(settings.sql, true);
        byPosition = new PositionalJoin(settings);
        try {
            if (settings.strategy == Strategy.SQL) settings.sql.constant().ifPresent(RecordQueries::check);
        } catch (SyntaxException e) {
            throw new SettingException("SQL", String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void start(Context context) {
        queries = new RecordQueries(context.clock(), QueryRecord.defaultMemoryLimit());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(JOINED, Route.ORIGINAL, TIMEOUT, Route.FAILURE);
    }

    @Override
    public String key(FlowFile file) {
        return Objects.requireNonNullElseGet(file.attribute(ForkEnrichment.GROUP_ID), file.id()::toString);
    }

    @Override
    public Tally open(FlowFile first) {
        return new Pair(first.attribute(ForkEnrichment.GROUP_ID) == null ? 1 : 2);
    }

    @Override
    public int maxBins() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Optional<Duration> maxAge() {
        return Optional.of(settings.timeout);
    }

    @Override
    public void combine(Bin bin, Output out) throws IOException {
        List<FlowFile> members = bin.members();
        if (bin.tally().fill() == Fill.INCOMPLETE) {
            out.fail(
                    TIMEOUT,
                    members.getFirst(),
                    "Its partner did not come in time. Look for it on the other branch, or raise the Timeout.");
            return;
        }
        try {
            RecordSink sink = join(
                    withRole(ForkEnrichment.ORIGINAL_ROLE, members),
                    withRole(ForkEnrichment.ENRICHMENT_ROLE, members),
                    out);
            var common = new MergedAttributes(MergedAttributes.Strategy.COMMON);
            members.forEach(common::add);
            out.send(JOINED, sink.finish(out.create(Bytes.EMPTY).with(common.toMap())));
            out.count("Records Written", sink.count());
            for (FlowFile member : members) out.send(Route.ORIGINAL, member);
        } catch (BadDataException e) {
            for (FlowFile member : members) out.fail(member, String.valueOf(e.getMessage()));
        }
    }

    private RecordSink join(FlowFile original, FlowFile enrichment, Contents room) throws IOException {
        FlowFile both = original.with(enrichment.layers().toMap());
        if (settings.strategy != Strategy.SQL) return byPosition.join(original, enrichment, both, room);
        try (var left = new QueryInput(settings.originalReader, original);
                var right = new QueryInput(settings.enrichmentReader, enrichment)) {
            RecordWriter writer = settings.writer;
            return requireNonNull(queries)
                    .join(
                            sql.evaluate(both),
                            PositionalJoin.SIDES,
                            List.of(left, right),
                            schema -> writer.open(both, writer.schema(both, schema), room));
        }
    }

    private static FlowFile withRole(String role, List<FlowFile> members) {
        for (FlowFile member : members) {
            if (role.equals(member.attribute(ForkEnrichment.ROLE))) return member;
        }
        throw new BadDataException("No FlowFile with this enrichment.group.id has the enrichment.role " + role
                + ". Send one from each route of ForkEnrichment here, with those two attributes.");
    }

    private static final class Pair implements Tally {
        private int missing;

        Pair(int missing) {
            this.missing = missing;
        }

        @Override
        public boolean offer(FlowFile file) {
            missing--;
            return true;
        }

        @Override
        public Fill fill() {
            return missing > 0 ? Fill.INCOMPLETE : Fill.FULL;
        }
    }
}
