package dev.millrace.cli;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Checks the postings of some accounts, each numbered from 0, in the order in which a reader sees them. */
final class Ledger {
    /** How many postings went wrong in each way. */
    record Findings(int missing, int repeated, int outOfOrder) {
        static final Findings NONE = new Findings(0, 0, 0);
    }

    private final List<BitSet> seen;
    private int repeated;
    private int outOfOrder;

    Ledger(int accounts) {
        seen = Stream.generate(BitSet::new).limit(accounts).toList();
    }

    void note(int account, int number) {
        BitSet numbers = seen.get(account);
        if (numbers.get(number)) repeated++;
        else if (number < numbers.length()) outOfOrder++;
        numbers.set(number);
    }

    /** Whether every account has got as far as so many postings, with or without gaps. */
    boolean hasReached(int each) {
        return seen.stream().allMatch(numbers -> numbers.length() >= each);
    }

    Findings findings(int each) {
        int missing = seen.stream()
                .mapToInt(numbers -> each - numbers.get(0, each).cardinality())
                .sum();
        return new Findings(missing, repeated, outOfOrder);
    }
}
