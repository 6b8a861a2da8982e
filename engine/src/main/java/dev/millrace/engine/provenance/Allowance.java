package dev.millrace.engine.provenance;

/** A number of bytes a second, of which a second's worth can be saved up. */
final class Allowance {
    private final long bytesPerSecond;
    private long available;
    private long updated = System.nanoTime();

    Allowance(long bytesPerSecond) {
        this.bytesPerSecond = bytesPerSecond;
        this.available = bytesPerSecond;
    }

    /** Grants any size while nothing is owed, so that a large file on a quiet flow is kept too. */
    synchronized boolean take(long bytes) {
        if (available < bytes) {
            long now = System.nanoTime();
            available = (long) Math.min((double) bytesPerSecond, available + (now - updated) / 1e9 * bytesPerSecond);
            updated = now;
            if (available < Math.min(bytes, bytesPerSecond)) return false;
        }
        available -= bytes;
        return true;
    }
}
