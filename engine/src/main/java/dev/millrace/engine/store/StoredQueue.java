package dev.millrace.engine.store;

import static java.util.Objects.requireNonNull;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The pages of one queue. Changed only under the store's lock; its totals can be read at any time. */
public final class StoredQueue {
    final NavigableMap<Long, Page> pages = new TreeMap<>();
    private final String id;
    private volatile Totals totals = new Totals(0, 0);
    private long end;

    private record Totals(long count, long bytes) {}

    StoredQueue(String id) {
        this.id = id;
    }

    public String id() {
        return id;
    }

    public long count() {
        return totals.count();
    }

    public long bytes() {
        return totals.bytes();
    }

    /** The position that the next FlowFile gets. */
    long end() {
        return end;
    }

    /** The first page that has anything at or after the position. */
    @Nullable
    Page pageFrom(long position) {
        var around = pages.floorEntry(position);
        var found = around != null && around.getValue().end() > position ? around : pages.higherEntry(position);
        return found == null ? null : found.getValue();
    }

    void add(Page page, LongConsumer freed) {
        long count = count() + page.count;
        long bytes = bytes() + page.bytes;
        var covered = pages.subMap(page.first, page.end());
        for (Page old : covered.values()) {
            count -= old.count;
            bytes -= old.bytes;
            old.forEachSegment(freed);
        }
        covered.clear();
        pages.put(page.first, page);
        end = Math.max(end, page.end());
        totals = new Totals(count, bytes);
    }

    void consume(Positions positions, LongConsumer freed) {
        long bytes = bytes();
        Page page = null;
        for (int i = 0; i < positions.size(); i++) {
            long position = positions.position(i);
            if (page == null || position < page.first || position >= page.end()) {
                page = requireNonNull(pageFrom(position), "a FlowFile was consumed twice");
            }
            int slot = (int) (position - page.first);
            page.consumed.set(slot);
            page.bytes -= positions.bytes(i);
            bytes -= positions.bytes(i);
            Long content = page.contentSegments.isEmpty() ? null : page.contentSegments.remove(slot);
            if (content != null) freed.accept(content);
            if (--page.count == 0) {
                pages.remove(page.first);
                page.forEachSegment(freed);
            }
        }
        totals = new Totals(count() - positions.size(), bytes);
    }
}
