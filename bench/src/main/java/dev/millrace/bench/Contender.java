package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/**
 * An engine to time, which is called as {@code COMMAND... FLOW.json name=value...} in a new, empty folder.
 *
 * @param allowance time that is not held against it, such as a wait to see that its source is dry
 */
record Contender(String name, List<String> command, Duration allowance) {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    /** What Kafka says of an engine's progress. */
    interface Finish {
        boolean isReached() throws InterruptedException, ExecutionException;
    }

    /** Times an engine that need not end by itself, and kills it. */
    Duration timeUntil(Finish finish, Path flow, List<String> parameters, Path folder)
            throws IOException, InterruptedException, ExecutionException {
        // The first question may make the broker set up its own topics.
        if (finish.isReached()) throw new IllegalStateException("There is nothing for " + name + " to do.");
        long start = System.nanoTime();
        Process process = start(flow, parameters, folder);
        try {
            for (; !finish.isReached(); Thread.sleep(50)) {
                boolean failed = !process.isAlive() && process.exitValue() != 0;
                if (failed || System.nanoTime() - start > LIMIT.toNanos()) throw failure("did not finish", folder);
            }
            return Duration.ofNanos(System.nanoTime() - start);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    Process start(Path flow, List<String> parameters, Path folder) throws IOException {
        return start(
                Stream.concat(Stream.of(flow.toString()), parameters.stream()).toList(), folder);
    }

    Process start(List<String> arguments, Path folder) throws IOException {
        var line = new ArrayList<>(command);
        line.addAll(arguments);
        return new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log(folder).toFile())
                .start();
    }

    IllegalStateException failure(String what, Path folder) throws IOException {
        return new IllegalStateException(name + " " + what + ":\n" + Files.readString(log(folder)));
    }

    private static Path log(Path folder) {
        return folder.resolve("output.log");
    }
}
