package dev.millrace.testkit.cases;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiPredicate;

/** Pairs expected FlowFiles with found ones. The first that fits will not do, since a loose expectation may take a strict one's. */
final class Pairing {
    private static final int FREE = -1;

    private final BiPredicate<Integer, Integer> fits;

    /** For each found one, the expected one that has it. */
    private final int[] owners;

    private Pairing(int size, BiPredicate<Integer, Integer> fits) {
        this.fits = fits;
        this.owners = new int[size];
        Arrays.fill(owners, FREE);
    }

    /** For each expected one, a found one. As many as can be fit, and the rest are paired in order. */
    static int[] of(int size, BiPredicate<Integer, Integer> fits) {
        var pairing = new Pairing(size, fits);
        var unplaced = new ArrayDeque<Integer>();
        for (int expected = 0; expected < size; expected++) {
            if (!pairing.place(expected, new BitSet())) unplaced.add(expected);
        }
        int[] partners = new int[size];
        for (int found = 0; found < size; found++)
            partners[pairing.owners[found] == FREE ? unplaced.remove() : pairing.owners[found]] = found;
        return partners;
    }

    private boolean place(int expected, BitSet tried) {
        for (int found = 0; found < owners.length; found++) {
            if (tried.get(found) || !fits.test(expected, found)) continue;
            tried.set(found);
            if (owners[found] == FREE || place(owners[found], tried)) {
                owners[found] = expected;
                return true;
            }
        }
        return false;
    }
}
