package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that are new since the last time, pinned down by conditions that later rows do not meet. A second
 * column, or else a primary key that is one whole number, tells apart rows with the same value in the first.
 */
final class FetchRange {
    /** What the rows meet, besides the user's own condition. */
    final List<String> conditions = new ArrayList<>();

    /** What the state is to hold once they have been sent. */
    final Map<String, String> reached = new HashMap<>();

    private final Selection selection;

    FetchRange(Selection selection, List<Column> primaryKey, Map<String, String> state) throws SQLException {
        this.selection = selection;
        if (selection.maximumColumns.isEmpty()) return;
        String first = selection.maximumColumns.getFirst();
        String second = tieBreaker(primaryKey);
        String from = selection.reached(first, state);
        if (from == null) conditions.addAll(selection.startingConditions());
        else
            conditions.add(
                    bound(first, from, second, second == null ? null : selection.reached(second, state), ">", ">"));
        // Rows with no value belong to the first range.
        List<String> wanted = from == null
                ? List.of("MAX(" + first + ")", "COUNT(*) - COUNT(" + first + ")")
                : List.of("MAX(" + first + ")");
        List<@Nullable String> found = selection.aggregate(wanted, conditions);
        String to = found.getFirst();
        if (to == null && from == null) {
            conditions.add(first + " IS NULL");
            return;
        }
        if (to == null) {
            String last = second == null ? null : selection.reached(second, state);
            conditions.add(bound(first, requireNonNull(from), second, last, "<", "<="));
            return;
        }
        String last = second == null
                ? null
                : selection
                        .aggregate(List.of("MAX(" + second + ")"), List.of(selection.compare(first, "=", to)))
                        .getFirst();
        String upper = bound(first, to, second, last, "<", "<=");
        conditions.add(from == null && !"0".equals(found.get(1)) ? "(" + upper + " OR " + first + " IS NULL)" : upper);
        reached.put(selection.key(first), to);
        if (second != null && last != null) reached.put(selection.key(second), last);
    }

    private @Nullable String tieBreaker(List<Column> primaryKey) throws SQLException {
        List<String> columns = selection.maximumColumns;
        if (columns.size() > 1) return columns.get(1);
        if (primaryKey.size() != 1 || primaryKey.getFirst().kind() != Column.Kind.WHOLE) return null;
        return unlisted(primaryKey, columns, selection.session).stream()
                .findFirst()
                .orElse(null);
    }

    /** The SQL for those of the columns that a list does not name. */
    static List<String> unlisted(List<Column> columns, List<String> listed, Session session) throws SQLException {
        Names.Style style = Names.Style.of(session.connection().getMetaData());
        return columns.stream()
                .map(Column::name)
                .filter(name -> listed.stream().map(Names::last).noneMatch(name::equalsIgnoreCase))
                .map(name -> style.spell(name, false))
                .toList();
    }

    /** Compares a pair of columns with a pair of values, the first before the second. */
    private String bound(
            String first, String value, @Nullable String second, @Nullable String tie, String strictly, String operator)
            throws SQLException {
        if (second == null || tie == null) return selection.compare(first, operator, value);
        String tied = selection.compare(second, operator, tie);
        if (!operator.equals(strictly)) tied += " OR " + second + " IS NULL";
        return "%s AND (%s OR %s)"
                .formatted(
                        selection.compare(first, strictly + "=", value),
                        selection.compare(first, strictly, value),
                        tied);
    }
}
