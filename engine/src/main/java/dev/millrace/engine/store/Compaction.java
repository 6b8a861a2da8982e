package dev.millrace.engine.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;

/**
 * Neighbouring pages of a queue that are worth writing again as one. Positions do not change, so it does not matter
 * whether the FlowFiles are in use meanwhile.
 *
 * @param count how many FlowFiles they held when this was planned
 */
record Compaction(StoredQueue queue, List<Page> pages, long count) {
    private static final int MANY_PAGES = 256;
    private static final int MAX_SPAN = 1 << 16;
    private static final int SMALL_FRACTION = 8;

    /** Must be called under the store's lock. */
    static List<Compaction> plan(Ledger ledger, long currentJournal, long rollSize) {
        var needed = new HashMap<Long, Long>();
        var extent = new HashMap<Long, Long>();
        for (StoredQueue queue : ledger.queues()) {
            for (Page page : queue.pages.values()) {
                needed.merge(page.place.segment(), page.liveLength(), Long::sum);
                extent.merge(page.place.segment(), page.place.offset() + page.place.length(), Math::max);
            }
        }
        // A file's last page may be gone, so one that needs very little counts as sparse whatever its extent.
        Predicate<Page> inSparseFile = page -> page.place.segment() != currentJournal
                && needed.getOrDefault(page.place.segment(), 0L)
                        < Math.max(extent.getOrDefault(page.place.segment(), 0L) / 4, rollSize / 16);
        var jobs = new ArrayList<Compaction>();
        for (StoredQueue queue : ledger.queues()) plan(queue, inSparseFile, jobs);
        return jobs;
    }

    private static void plan(StoredQueue queue, Predicate<Page> inSparseFile, List<Compaction> jobs) {
        boolean crowded = queue.pages.size() > MANY_PAGES;
        var group = new ArrayList<Page>();
        long length = 0;
        long count = 0;
        for (Page page : queue.pages.values()) {
            boolean wanted = inSparseFile.test(page) || (crowded && isSmall(page));
            boolean fits = length < PageEncoder.FULL_BYTES
                    && count < PageEncoder.FULL_COUNT
                    && (group.isEmpty() || page.end() - group.getFirst().first <= MAX_SPAN);
            if (!wanted || !fits) {
                if (isWorthIt(group, inSparseFile)) jobs.add(new Compaction(queue, List.copyOf(group), count));
                group.clear();
                length = 0;
                count = 0;
            }
            if (wanted) {
                group.add(page);
                length += page.liveLength();
                count += page.count;
            }
        }
        if (isWorthIt(group, inSparseFile)) jobs.add(new Compaction(queue, group, count));
    }

    private static boolean isSmall(Page page) {
        return page.count < PageEncoder.FULL_COUNT / SMALL_FRACTION
                && page.place.length() < PageEncoder.FULL_BYTES / SMALL_FRACTION;
    }

    private static boolean isWorthIt(List<Page> group, Predicate<Page> inSparseFile) {
        return group.size() >= SMALL_FRACTION || group.stream().anyMatch(inSparseFile);
    }

    long first() {
        return pages.getFirst().first;
    }

    Draft rewrite(Store store, Scratch scratch) throws IOException {
        var encoder = new PageEncoder(scratch);
        long end = pages.getLast().end();
        for (List<Rested> entries = store.read(queue, first());
                !entries.isEmpty() && entries.getFirst().position() < end;
                entries = store.read(queue, entries.getLast().position() + 1)) {
            for (Rested entry : entries) {
                int gap = (int) (entry.position() - first()) - encoder.span();
                encoder.add(gap, entry.file(), entry.queuedAt(), entry.availableAt(), entry.attempts());
            }
        }
        return encoder.finish();
    }

    /** Whether nothing was consumed since the plan. Must be called under the store's lock. */
    boolean isCurrent() {
        return pages.stream().mapToLong(page -> page.count).sum() == count;
    }
}
