package dev.millrace.processors.content;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bin that waits for all the fragments of one whole. */
final class FragmentTally implements BinTally {
    private static final int UNKNOWN = -1;

    /** The indexes seen, 64 to an entry. Not a BitSet, which one huge index would blow up. */
    private final Map<Integer, Long> seen = new HashMap<>();

    private @Nullable String identifier;
    private int expected = UNKNOWN;
    private int found;
    private int lastIndex = UNKNOWN;
    private boolean inOrder = true;
    private boolean numbered = true;
    private long bytes;
    private @Nullable String fault;

    static void checkHasIndex(FlowFile file) {
        String index = file.attribute(SplitText.INDEX);
        if (index == null || index.isEmpty()) {
            throw new BadDataException(
                    "There is no fragment.index attribute, so its place is unknown. Set it, or choose"
                            + " another Merge Strategy.");
        }
    }

    @Override
    public boolean offer(FlowFile file) {
        identifier = file.attribute(SplitText.IDENTIFIER);
        bytes += file.content().estimatedSize();
        int index = number(file, SplitText.INDEX);
        if (index == UNKNOWN || markSeen(index)) found++;
        inOrder &= index > lastIndex;
        numbered &= index != UNKNOWN;
        lastIndex = index;

        int count = number(file, SplitText.COUNT);
        if (count != UNKNOWN && expected != UNKNOWN && count != expected) {
            fault = "they disagree on fragment.count, giving " + expected + " and " + count;
        }
        if (count != UNKNOWN) expected = count;
        return true;
    }

    private boolean markSeen(int index) {
        long bit = 1L << (index % Long.SIZE);
        long word = seen.getOrDefault(index / Long.SIZE, 0L);
        seen.put(index / Long.SIZE, word | bit);
        return (word & bit) == 0;
    }

    private int number(FlowFile file, String attribute) {
        String text = file.attribute(attribute);
        if (text == null) return UNKNOWN;
        try {
            int number = Integer.parseInt(text);
            if (number >= 0) return number;
        } catch (NumberFormatException reportedBelow) {
            // As for a negative number.
        }
        fault = "one has the %s \"%s\", which is not a whole number".formatted(attribute, text);
        return UNKNOWN;
    }

    @Override
    public Gatherer.Fill fill() {
        if (expected != UNKNOWN && found >= expected) return Gatherer.Fill.FULL;
        return fault == null ? Gatherer.Fill.INCOMPLETE : Gatherer.Fill.SHORT;
    }

    @Override
    public List<FlowFile> select(List<FlowFile> members, Output out) {
        if (fault != null) throw unjoinable(fault + ". Correct the attribute");
        if (expected == UNKNOWN) throw unjoinable("none has a fragment.count. Set it on at least one");
        if (found > expected)
            throw unjoinable("there are " + found + ", but fragment.count is " + expected + ". Correct it");
        if (found < expected) {
            throw unjoinable(
                    "only " + found + " of " + expected + " came before their bin was closed. Look for the others;"
                            + " if they are late, raise Max Bin Age or Maximum Number of Bins");
        }
        return inOrder || !numbered ? members : sorted(members, out);
    }

    private BadDataException unjoinable(String why) {
        String whose = identifier == null ? "without a fragment.identifier" : "of " + identifier;
        return new BadDataException("The fragments " + whose + " cannot be joined: " + why + ".");
    }

    /** A view in order of index, without repeats. It keeps positions, since the members may be on disk. */
    private List<FlowFile> sorted(List<FlowFile> members, Output out) {
        seen.clear();
        var order = new long[found];
        int kept = 0;
        long position = 0;
        for (FlowFile member : members) {
            int index = number(member, SplitText.INDEX);
            if (markSeen(index)) order[kept++] = ((long) index << Integer.SIZE) | position;
            else
                out.fail(
                        member,
                        "Another fragment with fragment.index " + index
                                + " came first, and was used. Check why there are two.");
            position++;
        }
        Arrays.sort(order);
        return new AbstractList<>() {
            @Override
            public FlowFile get(int index) {
                return members.get((int) order[index]);
            }

            @Override
            public int size() {
                return order.length;
            }
        };
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public MergeReason reason(Gatherer.Reason closed) {
        return MergeReason.MAX_ENTRIES_THRESHOLD_REACHED;
    }
}
