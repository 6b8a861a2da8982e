package dev.millrace.stores.files;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream whose faults are put in other terms, so that a caller can tell them from those of what it writes to. */
public final class GuardedStream extends FilterInputStream {
    /** Gives the exception to throw in a fault's place, or throws an unchecked one. */
    public interface Translation {
        IOException of(IOException fault);
    }

    private final Translation translation;

    public GuardedStream(InputStream in, Translation translation) {
        super(in);
        this.translation = translation;
    }

    @Override
    public int read() throws IOException {
        try {
            return in.read();
        } catch (IOException e) {
            throw translation.of(e);
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        try {
            return in.read(buffer, offset, length);
        } catch (IOException e) {
            throw translation.of(e);
        }
    }
}
