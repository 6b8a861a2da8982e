package dev.millrace.engine.store;

import java.util.Arrays;
import java.util.List;

/** Names FlowFiles of one queue, with their sizes, without holding them. */
public final class Positions {
    private long[] pairs = new long[16];
    private int size;

    public static Positions of(List<Rested> entries) {
        var positions = new Positions();
        for (Rested entry : entries) positions.add(entry.position(), entry.size());
        return positions;
    }

    public void add(long position, long bytes) {
        if (2 * size == pairs.length) pairs = Arrays.copyOf(pairs, 2 * pairs.length);
        pairs[2 * size] = position;
        pairs[2 * size + 1] = bytes;
        size++;
    }

    public int size() {
        return size;
    }

    public long totalBytes() {
        long total = 0;
        for (int i = 0; i < size; i++) total += bytes(i);
        return total;
    }

    public long position(int index) {
        return pairs[2 * index];
    }

    public long bytes(int index) {
        return pairs[2 * index + 1];
    }
}
