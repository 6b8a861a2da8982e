package dev.millrace.sql;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the queries that fetch a table's new rows page by page, one to a FlowFile, for ExecuteSQL or ExecuteSQLRecord
 * to run side by side. It does so for each FlowFile or, with no incoming connection, on its schedule.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.GenerateTableFetch",
        routes = {"success: The queries.", "failure: FlowFiles whose table could not be looked at."})
public final class GenerateTableFetch implements Processor, Source<Boolean> {
    /** The table. */
    @Writes
    static final String TABLE = "generatetablefetch.tableName";

    /** The columns to return, if they are set. */
    @Writes
    static final String COLUMNS = "generatetablefetch.columnNames";

    /** The maximum-value columns, if they are set. */
    @Writes
    static final String MAXIMUM_COLUMNS = "generatetablefetch.maxColumnNames";

    /** The condition that all the pages share. */
    @Writes
    static final String WHERE = "generatetablefetch.whereClause";

    /** The size of the page. */
    @Writes
    static final String LIMIT = "generatetablefetch.limit";

    /** Where the page starts. */
    @Writes
    static final String OFFSET = "generatetablefetch.offset";

    /** Why the table could not be looked at. */
    @Writes
    static final String ERROR = "generatetablefetch.sql.error";

    private static final AttributeNames WRITTEN = AttributeNames.of(
            TABLE,
            COLUMNS,
            MAXIMUM_COLUMNS,
            WHERE,
            LIMIT,
            OFFSET,
            Fragments.IDENTIFIER,
            Fragments.INDEX,
            Fragments.COUNT);
    private static final String BY_VALUE = "Column for Value Partitioning";
    private static final long MOST_PAGES = 10_000_000;

    /**
     * @param pageSize The number of rows in a page, or of values if a column partitions them; 0 for one page.
     * @param byValue A column of whole numbers whose ranges make the pages, in place of LIMIT and OFFSET. That is faster,
     *     and safe while rows change.
     * @param order What to sort pages by, when there are no maximum-value columns. The primary key settles ties.
     * @param sendsEmpty Whether to send an empty FlowFile when there are no rows.
     */
    public record Settings(
            @Include Selection.Settings selection,

            @Property(value = "Partition Size", nifi23 = "gen-table-fetch-partition-size", min = 0) @Default("10000")
            Expression<Integer> pageSize,

            @Property(value = BY_VALUE, nifi23 = "gen-table-column-for-val-partitioning") @Nullable
            Expression<String> byValue,

            @Property(value = "Custom ORDER BY Column", nifi23 = "gen-table-custom-orderby-column") @Nullable
            Expression<String> order,

            @Property(
                    value = "Output Empty FlowFile on Zero Results",
                    nifi23 = "gen-table-output-flowfile-on-zero-results")
            @Default("false")
            boolean sendsEmpty) {}

    /**
     * @param start the first page's offset
     * @param sql gives the query of the page at an offset
     */
    private record Paging(long count, long start, LongFunction<String> sql) {}

    private final Settings settings;
    private final Firings firings = new Firings();

    public GenerateTableFetch(Settings settings) {
        if (settings.byValue() != null
                && settings.byValue().constant().orElse("").contains(",")) {
            throw new SettingException(BY_VALUE, "it takes one column, not a list.");
        }
        this.settings = settings;
    }

    @Override
    public void start(Context context) {
        firings.start(context);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public boolean keepsState() {
        return settings.selection().maximumColumns() != null;
    }

    @Override
    public @Nullable Boolean poll(Output out) {
        if (firings.isSpent()) return null;
        FlowFile blank = out.create(Bytes.EMPTY);
        boolean sent;
        try (Session session = Session.open(settings.selection().database().choose(blank))) {
            sent = generate(session, blank, out::create, out);
        }
        firings.fired();
        if (!sent) firings.foundNothing(out);
        return sent ? true : null;
    }

    @Override
    public void rewind(List<Boolean> polls, Throwable cause) {
        firings.rewind();
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        Session session = null;
        try {
            for (FlowFile file : batch) {
                try {
                    session = Session.reuse(
                            session, settings.selection().database().choose(file));
                    generate(session, file, file::child, out);
                    out.drop(file);
                } catch (BadDataException e) {
                    out.fail(file.with(ERROR, e.getMessage()), String.valueOf(e.getMessage()));
                }
            }
        } finally {
            if (session != null) session.close();
        }
    }

    /** Returns whether it sent anything. */
    private boolean generate(Session session, FlowFile file, Function<Content, FlowFile> maker, Output out) {
        try {
            var selection = new Selection(settings.selection(), null, file, session);
            Table table = Table.named(session, selection.table);
            List<Column> primaryKey = table == null ? List.of() : table.primaryKey();
            var range = new FetchRange(selection, primaryKey, out.state());
            int size = settings.pageSize().evaluate(file);
            Paging paging = paging(selection, range.conditions, primaryKey, size, file);
            long sent = paging.count() == 0 && settings.sendsEmpty() ? 1 : paging.count();
            var identifier = FlowFileId.next();
            String where = selection.condition(range.conditions);
            String columns = settings.selection().columns() == null ? null : selection.columns;
            String maximumColumns =
                    selection.maximumColumns.isEmpty() ? null : String.join(", ", selection.maximumColumns);
            for (long i = 0; i < sent; i++) {
                long offset = paging.start() + i * size;
                boolean isPage = size > 0 && paging.count() > 0;
                Content query = paging.count() == 0
                        ? Bytes.EMPTY
                        : Content.of(paging.sql().apply(offset));
                out.send(
                        Route.SUCCESS,
                        maker.apply(query)
                                .with(
                                        WRITTEN,
                                        selection.table,
                                        columns,
                                        maximumColumns,
                                        where,
                                        isPage ? size : null,
                                        isPage ? offset : null,
                                        identifier,
                                        i,
                                        paging.count()));
            }
            out.state().putAll(range.reached);
            return sent > 0;
        } catch (SQLException e) {
            throw new BadDataException(session.explain(e) + " Check the table, its columns and the condition.");
        }
    }

    private Paging paging(
            Selection selection, List<String> conditions, List<Column> primaryKey, int size, FlowFile file)
            throws SQLException {
        String from = selection.from(conditions);
        if (size == 0) return new Paging(1, 0, offset -> "SELECT " + selection.columns + " " + from);
        List<String> byValue = Names.list(settings.byValue(), file);
        if (byValue.size() > 1)
            throw new BadDataException("\"" + BY_VALUE + "\" takes one column, not " + byValue + ".");
        if (!byValue.isEmpty()) return pagingByValue(selection, conditions, byValue.getFirst(), size);
        var order = new ArrayList<>(
                selection.maximumColumns.isEmpty() ? Names.list(settings.order(), file) : selection.maximumColumns);
        // Unless the order is total, a row can fall on two pages, or on none.
        order.addAll(FetchRange.unlisted(primaryKey, order, selection.session));
        long rows = whole(selection.aggregate(List.of("COUNT(*)"), conditions).getFirst());
        return new Paging(
                Math.ceilDiv(rows, size),
                0,
                offset -> selection.dialect.page(selection.columns, from, String.join(", ", order), size, offset));
    }

    private static Paging pagingByValue(Selection selection, List<String> conditions, String column, int size)
            throws SQLException {
        List<@Nullable String> found = selection.aggregate(
                List.of("MIN(" + column + ")", "MAX(" + column + ")", "COUNT(*) - COUNT(" + column + ")"), conditions);
        long least = whole(found.get(0));
        long greatest = whole(found.get(1));
        boolean hasNulls = whole(found.get(2)) > 0;
        long count = found.get(0) == null && !hasNulls ? 0 : Long.divideUnsigned(greatest - least, size) + 1;
        if (count < 0 || count > MOST_PAGES) {
            throw new BadDataException(
                    "The values of %s run from %d to %d, which makes over 10 million pages. Raise \"Partition Size\"."
                            .formatted(column, least, greatest));
        }
        String query = "SELECT " + selection.columns + " " + selection.from(conditions) + " AND ";
        return new Paging(count, least, offset -> {
            String range = "%s >= %d AND %1$s < %s"
                    .formatted(column, offset, BigInteger.valueOf(offset).add(BigInteger.valueOf(size)));
            return query + (hasNulls && offset == least ? "(" + range + " OR " + column + " IS NULL)" : range);
        });
    }

    /** 0 for null. */
    private static long whole(@Nullable String number) {
        try {
            return number == null ? 0 : new BigDecimal(number).longValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadDataException(
                    "\"" + BY_VALUE + "\" needs a column of whole numbers, but it holds " + number + ".");
        }
    }
}
