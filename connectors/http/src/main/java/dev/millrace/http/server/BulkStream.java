package dev.millrace.http.server;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is written in terms of reading many bytes. */
abstract class BulkStream extends InputStream {
    @Override
    public abstract int read(byte[] target, int offset, int length) throws IOException;

    @Override
    public final int read() throws IOException {
        var one = new byte[1];
        return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
    }
}
