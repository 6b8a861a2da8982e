package dev.millrace.flow.nifi;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Places the elements of a group that have no position: in rows, in the direction of flow, below all others. */
final class Rows {
    private static final int COLUMN_WIDTH = 480;
    private static final int ROW_HEIGHT = 240;

    private Rows() {}

    /** The positions, by id. */
    static Map<String, Position> of(Group group, Ends ends) {
        var targets = new HashMap<String, List<String>>();
        var fed = new HashSet<String>();
        for (Connection connection : group.all(Connection.class)) {
            String from = ends.memberId(connection.from());
            String to = ends.memberId(connection.to());
            targets.computeIfAbsent(from, unused -> new ArrayList<>()).add(to);
            if (!from.equals(to)) fed.add(to);
        }
        var unplaced = new ArrayList<String>();
        double top = 0;
        for (Element element : group.elements()) {
            if (element instanceof Connection || element instanceof ServiceSpec) continue;
            Position position = element.header().position();
            if (position == null) unplaced.add(element.id());
            else top = Math.max(top, position.y() + ROW_HEIGHT);
        }
        // What is fed comes last, to start a row only where it lies on a loop that nothing leads into.
        unplaced.sort(Comparator.comparing(fed::contains));

        Map<String, Integer> rows = rows(unplaced, targets);
        var filled = new HashMap<Integer, Integer>();
        var positions = new HashMap<String, Position>();
        for (String id : unplaced) {
            int row = rows.getOrDefault(id, 0);
            int column = filled.merge(row, 1, Integer::sum) - 1;
            positions.put(id, new Position((double) column * COLUMN_WIDTH, top + (double) row * ROW_HEIGHT));
        }
        return positions;
    }

    private static Map<String, Integer> rows(List<String> starts, Map<String, List<String>> targets) {
        var rows = new HashMap<String, Integer>();
        var waiting = new ArrayDeque<String>();
        for (String start : starts) {
            if (rows.putIfAbsent(start, 0) == null) waiting.add(start);
            while (!waiting.isEmpty()) {
                String from = waiting.remove();
                for (String to : targets.getOrDefault(from, List.of())) {
                    if (rows.putIfAbsent(to, rows.getOrDefault(from, 0) + 1) == null) waiting.add(to);
                }
            }
        }
        return rows;
    }
}
