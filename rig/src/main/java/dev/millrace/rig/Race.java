package dev.millrace.rig;

import java.time.Duration;
import java.util.Locale;

/** Times a flow beside the bare client that does the same job on the same server, and prints one row. */
public final class Race {
    /** The sides take turns, and the quickest round of each counts, so that the first warm both up. */
    private static final int FEWEST_ROUNDS = 4;

    /** Short rounds are repeated for this long, since the JIT compiler takes one of two cores for some seconds. */
    private static final Duration SHORTEST = Duration.ofSeconds(12);

    private Race() {}

    /** One side of a race. It readies a round, calls {@link Stopwatch#time} once, and checks what came of it. */
    public interface Side {
        void run(Stopwatch stopwatch) throws Exception;
    }

    public interface Work {
        void run() throws Exception;
    }

    public static final class Stopwatch {
        private long best = Long.MAX_VALUE;

        public void time(Work work) throws Exception {
            long began = System.nanoTime();
            work.run();
            best = Math.min(best, System.nanoTime() - began);
        }

        private double rate(long amount) {
            if (best == Long.MAX_VALUE) throw new IllegalStateException("A side timed nothing");
            return amount * 1e9 / best;
        }
    }

    /** @param amount how many of the unit one round moves */
    public static void run(String job, long amount, String unit, Side millrace, Side bareClient) throws Exception {
        var ours = new Stopwatch();
        var theirs = new Stopwatch();
        long end = System.nanoTime() + SHORTEST.toNanos();
        for (int round = 0; round < FEWEST_ROUNDS || System.nanoTime() - end < 0; round++) {
            millrace.run(ours);
            bareClient.run(theirs);
        }
        double rate = ours.rate(amount);
        double bare = theirs.rate(amount);
        System.out.printf(
                Locale.ROOT,
                "| %s | %,.0f %s/s | %,.0f %s/s | %.0f%% |%n",
                job,
                rate,
                unit,
                bare,
                unit,
                100 * rate / bare);
    }
}
