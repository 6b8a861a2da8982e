package dev.millrace.bench.components;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints results as they come, in Markdown. */
final class RatioTable {
    /** NiFi's times are too coarse for a ratio below this. */
    private static final int LEAST_MILLIS = 20;

    private final List<Double> ratios = new ArrayList<>();
    private final List<String> slower = new ArrayList<>();

    RatioTable() {
        System.out.println(
                "| Component | FlowFiles | Millrace, ms | NiFi, ms | Ratio | |\n" + "| --- ".repeat(6) + "|");
    }

    /** Returns whether both sides did the same work. */
    boolean print(Case of, Load load, Result ours, @Nullable Result theirs) {
        String size = load.isPackaged() ? "small" : "large";
        boolean sound = ours.didTheWork() && (theirs == null || theirs.sent().equals(ours.sent()));
        String beside = " |";
        if (sound && theirs != null && Math.max(ours.millis(), theirs.millis()) < LEAST_MILLIS) {
            beside = "under " + LEAST_MILLIS + " |";
        } else if (sound && theirs != null) {
            double ratio = theirs.millis() / ours.millis();
            ratios.add(ratio);
            if (ratio < 1 && !of.syncs) slower.add(of.name + " (" + size + ")");
            beside = String.format(Locale.ROOT, "%,.0f | %.1fx", theirs.millis(), ratio);
        }
        String note = of.syncs ? "syncs" : "";
        if (!sound) note = "FAILED: sent " + ours.sent() + (theirs == null ? "" : ", and NiFi " + theirs.sent());
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d %s | %,.0f | %s | %s |%n",
                of.name,
                load.count(),
                size,
                ours.millis(),
                beside,
                note);
        return sound;
    }

    void printSummary() {
        if (ratios.isEmpty()) return;
        Collections.sort(ratios);
        double median = (ratios.get((ratios.size() - 1) / 2) + ratios.get(ratios.size() / 2)) / 2;
        System.out.printf(
                Locale.ROOT,
                "%nThe median of %d ratios is %.1fx. Slower than NiFi without syncing: %s.%n",
                ratios.size(),
                median,
                slower.isEmpty() ? "none" : String.join(", ", slower));
    }
}
