package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** File transfers in modest pieces, because the JDK keeps a native buffer per thread as large as its largest one. */
final class Chunks {
    static final int SIZE = 256 << 10;

    private Chunks() {}

    static void write(OutputStream out, Bytes bytes) throws IOException {
        for (int done = 0; done < bytes.length(); done += SIZE) {
            out.write(bytes.array(), bytes.offset() + done, Math.min(SIZE, bytes.length() - done));
        }
    }

    /** Fills the range, or reads to the end of the stream; returns the count. */
    static int read(InputStream in, byte[] target, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            int count = in.read(target, offset + done, Math.min(SIZE, length - done));
            if (count < 0) break;
            done += count;
        }
        return done;
    }
}
