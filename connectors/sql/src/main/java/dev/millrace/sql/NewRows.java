package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that have not been sent, in the order of the maximum-value columns. They come from up to two
 * queries: late rows that share the value last reached, or at first those with no value; then all that lie beyond it.
 */
final class NewRows implements Rows, AutoCloseable {
    private static final String TIES = Selection.KEY_SEPARATOR + "ties";
    private static final String EXTRA = "millrace_max";

    /** Makes the reader of a result's first so many columns. */
    interface Readers {
        RowReader of(ResultSet result, int count) throws SQLException;
    }

    /** @param repeats whether the query gives the rows at the value last reached, sent or not */
    private record Query(List<String> conditions, boolean repeats) {}

    private final Selection selection;
    private final List<String> order;
    private final List<String> primaryKey;
    private final Readers readers;
    private final int fetchSize;
    private final Deque<Query> queries = new ArrayDeque<>();

    /** For each maximum-value column, its value in the last row that had one. */
    private final @Nullable String[] reached;

    private final int[] positions;
    private @Nullable Statement statement;
    private @Nullable ResultSet result;
    private @Nullable RowReader reader;
    private @Nullable Ties known;
    private Ties ties = new Ties();

    /** The last row, until another ties with it: most never need a fingerprint. */
    private @Nullable DataRecord lone;

    private int[] identity = {};
    private boolean repeats;
    private boolean tracksTies = true;
    private long limit = Long.MAX_VALUE;
    private long given;

    /** @param primaryKey the names of its fields; empty if there is none */
    NewRows(Selection selection, List<String> primaryKey, Readers readers, int fetchSize) {
        this.selection = selection;
        this.order = selection.maximumColumns;
        this.primaryKey = primaryKey;
        this.readers = readers;
        this.fetchSize = fetchSize;
        this.reached = new String[order.size()];
        this.positions = new int[order.size()];
    }

    /** Whether the state says where to go on, even if no row has been seen. */
    boolean hasStarted(Map<String, String> state) {
        return state.containsKey(tiesKey())
                || order.stream().anyMatch(column -> selection.reached(column, state) != null);
    }

    /** Goes through the rows with the greatest value, so that {@link #save} starts after them. */
    void skipToEnd() throws SQLException {
        String first = order.getFirst();
        String greatest = greatest(List.of());
        if (greatest != null) queries.add(new Query(List.of(selection.compare(first, "=", greatest)), false));
        while (next() != null) given = 0;
    }

    /**
     * Works out what is new since the state was saved.
     *
     * @param most after so many rows it stops at the first place from which it can go on; 0 for no limit
     */
    void resume(Map<String, String> state, long most, Consumer<String> warnings) throws SQLException {
        if (most > 0) limit = most;
        if (order.isEmpty()) {
            queries.add(new Query(List.of(), false));
            return;
        }
        String first = order.getFirst();
        String value = selection.reached(first, state);
        if (value == null) {
            start(state.containsKey(tiesKey()));
            return;
        }
        for (int i = 0; i < reached.length; i++) reached[i] = selection.reached(order.get(i), state);
        String stored = state.get(tiesKey());
        boolean isUnique = primaryKey.size() == 1 && primaryKey.getFirst().equalsIgnoreCase(Names.last(first));
        tracksTies = stored != null;
        if (stored != null) ties = Ties.parse(stored);
        List<String> beyond = List.of(selection.compare(first, ">", value));
        if (stored != null && !isUnique) {
            // Asked first: a greater value that came after the ties were read could have come with more of them.
            boolean hasMovedOn = greatest(beyond) != null;
            findLateTies(selection.compare(first, "=", value), warnings);
            if (!hasMovedOn) return;
        }
        queries.add(new Query(beyond, false));
    }

    @Override
    public @Nullable DataRecord next() throws SQLException {
        while (!isAtLimit() && (result != null || open())) {
            ResultSet rows = requireNonNull(result);
            if (!rows.next()) {
                close();
                continue;
            }
            DataRecord row = requireNonNull(reader).read(rows);
            if (!order.isEmpty()) follow(rows, row);
            if (repeats && requireNonNull(known).crossOff(Ties.fingerprint(row, identity))) continue;
            given++;
            return row;
        }
        return null;
    }

    @Override
    public Schema declared() {
        return reader == null ? new Schema(List.of()) : reader.schema();
    }

    /** For each maximum-value column, the value that it has reached, or null. */
    List<@Nullable String> reached() {
        return Arrays.asList(reached);
    }

    /** Changes nothing in the state if nothing is new. */
    void save(Map<String, String> state) {
        if (order.isEmpty()) return;
        settleLone();
        for (int i = 0; i < reached.length; i++) update(state, selection.key(order.get(i)), reached[i]);
        if (tracksTies) update(state, tiesKey(), ties.stored());
    }

    @Override
    public void close() throws SQLException {
        Statement open = statement;
        statement = null;
        result = null;
        if (open != null) open.close();
    }

    /** Databases sort rows with no value first or last, and they must come once, whatever the limit. */
    private void start(boolean hasHadNulls) throws SQLException {
        List<String> conditions = selection.startingConditions();
        if (!hasHadNulls && limit == Long.MAX_VALUE) {
            queries.add(new Query(conditions, false));
            return;
        }
        for (String test : hasHadNulls ? List.of(" IS NOT NULL") : List.of(" IS NULL", " IS NOT NULL")) {
            queries.add(new Query(
                    Stream.concat(conditions.stream(), Stream.of(order.getFirst() + test))
                            .toList(),
                    false));
        }
    }

    private void findLateTies(String tied, Consumer<String> warnings) throws SQLException {
        String second = order.size() > 1 ? reached[1] : null;
        if (!ties.areKnown() && second != null) {
            queries.add(new Query(List.of(tied, selection.compare(order.get(1), ">", second)), false));
            return;
        }
        // With no key, a row that changed looks like a new one; so look only when their number has changed.
        boolean hasKey = !primaryKey.isEmpty() && primaryKey.stream().allMatch(selection::returns) && ties.areKnown();
        long now = hasKey
                ? -1
                : Long.parseLong(requireNonNull(
                        selection.aggregate(List.of("COUNT(*)"), List.of(tied)).getFirst()));
        if (now == ties.count()) return;
        if (ties.areKnown()) {
            known = ties;
            ties = new Ties();
            queries.add(new Query(List.of(tied), true));
            return;
        }
        if (now > ties.count()) {
            warnings.accept(
                    ("%d new rows with %s were not sent: over 20,000 rows have that value, too many to tell apart."
                                    + " Add a unique column that grows to \"%s\", after the first.")
                            .formatted(now - ties.count(), tied, Selection.MAXIMUM_COLUMNS));
        }
        ties.recount(now);
    }

    private @Nullable String greatest(List<String> conditions) throws SQLException {
        return selection
                .aggregate(List.of("MAX(" + order.getFirst() + ")"), conditions)
                .getFirst();
    }

    private boolean isAtLimit() {
        if (given < limit) return false;
        return order.isEmpty()
                || (reached[0] != null && !repeats && (ties.count() < Ties.MOST_KNOWN || order.size() > 1));
    }

    private boolean open() throws SQLException {
        Query query = queries.poll();
        if (query == null) return false;
        repeats = query.repeats();
        // The maximum-value columns are read even if they are not among those to return.
        boolean isAll = selection.columns.equals("*");
        var sql = new StringBuilder("SELECT ").append(selection.columns);
        for (int i = 0; !isAll && i < order.size(); i++) sql.append(", " + order.get(i) + " AS " + EXTRA + i);
        sql.append(' ').append(selection.from(query.conditions()));
        if (!order.isEmpty()) sql.append(" ORDER BY ").append(String.join(", ", order));
        statement = selection.session.statement();
        selection.session.stream(statement, fetchSize);
        result = statement.executeQuery(sql.toString());
        int count = result.getMetaData().getColumnCount() - (isAll ? 0 : order.size());
        for (int i = 0; i < positions.length; i++) {
            positions[i] = isAll ? result.findColumn(Names.last(order.get(i))) : count + i + 1;
        }
        reader = readers.of(result, count);
        Schema schema = reader.schema();
        List<String> fields = schema.fields().stream()
                .map(field -> Selection.plain(field.name()))
                .toList();
        identity = primaryKey.stream()
                .map(Selection::plain)
                .mapToInt(fields::indexOf)
                .toArray();
        if (identity.length == 0 || IntStream.of(identity).anyMatch(index -> index < 0))
            identity = IntStream.range(0, count).toArray();
        return true;
    }

    private void follow(ResultSet rows, DataRecord row) throws SQLException {
        String first = Selection.text(rows, positions[0]);
        if (first == null) return;
        if (repeats || first.equals(reached[0])) {
            settleLone();
            ties.add(ties.areKnown() ? Ties.fingerprint(row, identity) : 0);
        } else {
            Arrays.fill(reached, null);
            reached[0] = first;
            if (ties.count() > 0) ties = new Ties();
            tracksTies = true;
            lone = row;
        }
        for (int i = 1; i < positions.length; i++) {
            String value = Selection.text(rows, positions[i]);
            if (value != null) reached[i] = value;
        }
    }

    private void settleLone() {
        if (lone != null) ties.add(Ties.fingerprint(lone, identity));
        lone = null;
    }

    private String tiesKey() {
        return selection.key(order.getFirst()) + TIES;
    }

    private static void update(Map<String, String> state, String key, @Nullable String value) {
        if (Objects.equals(state.get(key), value)) return;
        if (value == null) state.remove(key);
        else state.put(key, value);
    }
}
