package dev.millrace.script.nifi;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The three ways in which a script reads and writes content. */
public final class Callbacks {
    private Callbacks() {}

    public interface InputStreamCallback {
        void process(InputStream in) throws IOException;
    }

    public interface OutputStreamCallback {
        void process(OutputStream out) throws IOException;
    }

    public interface StreamCallback {
        void process(InputStream in, OutputStream out) throws IOException;
    }
}
