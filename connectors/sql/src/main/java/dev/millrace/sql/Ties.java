package dev.millrace.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Values;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/**
 * The rows seen so far that share the greatest value of a column. More may come with the same value, such as a time in
 * whole seconds, and these tell them from those already sent.
 */
final class Ties {
    /** Above this, only their number is kept. */
    static final int MOST_KNOWN = 20_000;

    private static final String VERSION = "1";
    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    /** How many rows have each fingerprint. */
    private final Map<Long, Integer> fingerprints = new HashMap<>();

    private long count;

    static Ties parse(String stored) {
        String[] parts = stored.split(":", 3);
        if (!parts[0].equals(VERSION)) {
            throw new IllegalStateException("The step's state is from a later Millrace. Upgrade, or clear the state.");
        }
        var ties = new Ties();
        var bytes = ByteBuffer.wrap(Base64.getDecoder().decode(parts[2]));
        while (bytes.hasRemaining()) ties.add(bytes.getLong());
        ties.count = Long.parseLong(parts[1]);
        return ties;
    }

    /** A 64-bit FNV-1a hash of the fields at these positions. */
    static long fingerprint(DataRecord row, int[] fields) {
        long hash = FNV_BASIS;
        for (int field : fields) {
            Object value = row.get(field);
            String text = value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Values.text(value);
            for (int i = 0; i < text.length(); i++) hash = (hash ^ text.charAt(i)) * FNV_PRIME;
            hash = (hash ^ (value == null ? -1 : ~(text.length() + 1L))) * FNV_PRIME;
        }
        return hash;
    }

    long count() {
        return count;
    }

    boolean areKnown() {
        return count <= MOST_KNOWN;
    }

    void add(long fingerprint) {
        if (++count <= MOST_KNOWN) fingerprints.merge(fingerprint, 1, Integer::sum);
    }

    /** Takes a new number for ties that are too many to know. */
    void recount(long rows) {
        count = Math.max(rows, MOST_KNOWN + 1);
    }

    /** Crosses a row off, and says whether it was there. */
    boolean crossOff(long fingerprint) {
        return fingerprints.merge(fingerprint, -1, Integer::sum) >= 0;
    }

    String stored() {
        var bytes = ByteBuffer.allocate(areKnown() ? (int) count * Long.BYTES : 0);
        if (areKnown()) {
            new TreeMap<>(fingerprints).forEach((fingerprint, rows) -> {
                for (int i = 0; i < rows; i++) bytes.putLong(fingerprint);
            });
        }
        return VERSION + ":" + count + ":" + Base64.getEncoder().encodeToString(bytes.array());
    }
}
