package dev.millrace.rig;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** What a failing disk does to a file. */
public final class Damage {
    private static final int NEAR_THE_START = 32;

    private Damage() {}

    /** A copy with a bit flipped, a stretch of zeros or of noise, or its end cut off. Headers get more than their share. */
    public static byte[] to(byte[] whole, Random random) {
        int at = random.nextInt(random.nextInt(4) == 0 ? Math.min(NEAR_THE_START, whole.length) : whole.length);
        int end = Math.min(whole.length, at + 1 + random.nextInt(64));
        byte[] damaged = whole.clone();
        switch (random.nextInt(4)) {
            case 0 -> damaged[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            case 1 -> Arrays.fill(damaged, at, end, (byte) 0);
            case 2 -> IntStream.range(at, end).forEach(i -> damaged[i] = (byte) random.nextInt());
            default -> {
                return Arrays.copyOf(whole, at);
            }
        }
        return damaged;
    }
}
