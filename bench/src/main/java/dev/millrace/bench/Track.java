package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ExecutionException;

/** A workload's data, made once, on which engines are timed and checked. */
interface Track {
    /** The time of the whole command, start-up included. Throws if its output is wrong. */
    Duration time(Contender engine, Path flow, Path folder)
            throws IOException, InterruptedException, ExecutionException;
}
