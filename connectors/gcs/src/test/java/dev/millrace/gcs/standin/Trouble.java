package dev.millrace.gcs.standin;

import java.io.IOException;

/** What a test does at moments of the stand-in's work. A {@link Refusal} is answered; an IOException cuts the line. */
public interface Trouble {
    Trouble NONE = (moment, offset, call) -> {};

    enum Moment {
        LIST,
        LOOK_UP,
        /** Before each block of a download. */
        DOWNLOAD,
        DELETE,
        SMALL_UPLOAD,
        OPEN_SESSION,
        /** When a chunk has arrived, and before it is kept. */
        CHUNK,
        /** When a chunk has been kept, and before the answer. */
        CHUNK_KEPT
    }

    /** @param offset how far a transfer has come */
    void at(Moment moment, long offset, Call call) throws IOException;
}
