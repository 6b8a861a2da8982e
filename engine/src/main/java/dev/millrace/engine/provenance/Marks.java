package dev.millrace.engine.provenance;

import dev.millrace.api.FlowFileId;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Two bits for each FlowFile, which cost nothing until they are set: whether it is one of those being followed. */
final class Marks {
    private static final int PAGE_BITS = 10;
    private static final int MARKS_PER_WORD = 32;
    private static final Mark[] STORED = Mark.values();

    private final Map<Long, Long> horizons;
    private final NavigableMap<FlowFileId, Page> marked =
            new TreeMap<>(Comparator.comparingLong(FlowFileId::epoch).thenComparingLong(FlowFileId::serial));
    private final @Nullable Page[] recent = new Page[1024];

    enum Mark {
        NO,
        YES,
        UNKNOWN
    }

    private static final class Page {
        final long epoch;
        final long number;
        final long horizon;
        long @Nullable [] words;

        Page(long epoch, long number, long horizon) {
            this.epoch = epoch;
            this.number = number;
            this.horizon = horizon;
        }
    }

    /** @param horizons by epoch, the serial up to which FlowFiles start as unknown; all others start as NO */
    Marks(Map<Long, Long> horizons) {
        this.horizons = horizons;
    }

    @SuppressWarnings("EnumOrdinal") // The order is private to one object's life.
    void put(FlowFileId id, Mark mark) {
        if (get(id) == mark) return;
        Page page = page(id);
        if (page.words == null) {
            page.words = new long[(1 << PAGE_BITS) / MARKS_PER_WORD];
            marked.put(new FlowFileId(page.epoch, page.number), page);
        }
        int word = word(id);
        page.words[word] = (page.words[word] & ~(3L << shift(id))) | ((mark.ordinal() + 1L) << shift(id));
    }

    Mark get(FlowFileId id) {
        Page page = page(id);
        int bits = page.words == null ? 0 : (int) (page.words[word(id)] >>> shift(id)) & 3;
        if (bits != 0) return STORED[bits - 1];
        return id.serial() <= page.horizon ? Mark.UNKNOWN : Mark.NO;
    }

    /** False if all FlowFiles that the block names are marked NO. */
    boolean touch(Block block) {
        for (IdRange range : block.ids()) {
            if (range.first() <= horizons.getOrDefault(range.epoch(), -1L)) return true;
            FlowFileId next = marked.ceilingKey(new FlowFileId(range.epoch(), range.first() >> PAGE_BITS));
            if (next != null && next.epoch() == range.epoch() && next.serial() <= range.last() >> PAGE_BITS)
                return true;
        }
        return false;
    }

    private Page page(FlowFileId id) {
        long number = id.serial() >> PAGE_BITS;
        int slot = (int) number & (recent.length - 1);
        Page page = recent[slot];
        if (page != null && page.number == number && page.epoch == id.epoch()) return page;
        page = marked.get(new FlowFileId(id.epoch(), number));
        if (page == null) page = new Page(id.epoch(), number, horizons.getOrDefault(id.epoch(), -1L));
        recent[slot] = page;
        return page;
    }

    private static int word(FlowFileId id) {
        return ((int) id.serial() & ((1 << PAGE_BITS) - 1)) / MARKS_PER_WORD;
    }

    private static int shift(FlowFileId id) {
        return 2 * ((int) id.serial() & (MARKS_PER_WORD - 1));
    }
}
