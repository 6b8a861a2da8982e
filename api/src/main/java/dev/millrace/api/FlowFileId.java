package dev.millrace.api;

import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/**
 * A FlowFile's identity, cheap to make and to store. Its text is the {@code uuid} attribute.
 *
 * @param epoch random, and the same for all that one process made
 * @param serial counts within the epoch
 */
public record FlowFileId(long epoch, long serial) {
    // Not SecureRandom, whose start-up is slow: these ids are unique, not secret.
    private static final long EPOCH =
            mix(ThreadLocalRandom.current().nextLong() + ProcessHandle.current().pid());
    private static final AtomicLong SERIALS = new AtomicLong();

    public static FlowFileId next() {
        return new FlowFileId(EPOCH, SERIALS.incrementAndGet());
    }

    /** The id of this epoch whose text this is, if there is one. */
    public static Optional<FlowFileId> parse(String text, long epoch) {
        if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) return Optional.empty();
        long low = UUID.fromString(text).getLeastSignificantBits() << 2;
        // The UUID's variant took the place of two bits.
        return LongStream.range(0, 4)
                .mapToObj(lost -> new FlowFileId(epoch, unmix(low | lost) - epoch))
                .filter(id -> id.toString().equalsIgnoreCase(text))
                .findAny();
    }

    /** A version 4 UUID, scrambled because flows take any part of one as random. */
    @Override
    public String toString() {
        long low = mix(serial + epoch);
        long high = epoch ^ mix(low);
        return new UUID((high & ~0xF000L) | 0x4000L, (low >>> 2) | Long.MIN_VALUE).toString();
    }

    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    private static long unmix(long mixed) {
        long value = (mixed ^ (mixed >>> 31) ^ (mixed >>> 62)) * 0x319642B2D24D8EC3L;
        value = (value ^ (value >>> 27) ^ (value >>> 54)) * 0x96DE1B173F119089L;
        return value ^ (value >>> 30) ^ (value >>> 60);
    }
}
