package dev.millrace.server.cluster;

import dev.millrace.engine.cluster.BalancedPlan;
import dev.millrace.server.watch.BulletinView;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** Puts the bulletins of all nodes into one sequence, numbered as this node first sees them. Each says where it is from. */
final class ClusterBulletins {
    private static final int SHOWN = 1000;
    private static final int REMEMBERED = 100_000;

    private final Roster roster;
    private final SequencedMap<Origin, Long> numbers = new LinkedHashMap<>();
    private long lastNumber;

    /** The time tells apart those of a node that has restarted. */
    private record Origin(String node, long id, Instant time) {}

    ClusterBulletins(Roster roster) {
        this.roster = roster;
    }

    synchronized List<BulletinView> merge(Map<String, List<BulletinView>> byNode) {
        List<BulletinView> all = byNode.entrySet().stream()
                .flatMap(node -> node.getValue().stream().map(bulletin -> Map.entry(node.getKey(), bulletin)))
                .sorted(Comparator.comparing(each -> each.getValue().time()))
                .map(each -> numbered(each.getKey(), each.getValue()))
                .sorted(Comparator.comparingLong(BulletinView::id))
                .toList();
        while (numbers.size() > REMEMBERED) numbers.pollFirstEntry();
        return all.subList(Math.max(0, all.size() - SHOWN), all.size());
    }

    private BulletinView numbered(String node, BulletinView bulletin) {
        long number = numbers.computeIfAbsent(new Origin(node, bulletin.id(), bulletin.time()), first -> ++lastNumber);
        return new BulletinView(
                number,
                bulletin.time(),
                bulletin.severity(),
                BalancedPlan.drawnId(bulletin.componentId()),
                bulletin.path(),
                "[" + roster.nameOf(node) + "] " + bulletin.message());
    }
}
