package dev.millrace.script.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A child process. Other threads feed and drain it, so that whoever waits for it can give up, or be interrupted. */
final class RunningCommand implements AutoCloseable {
    private static final int CHUNK = 64 << 10;
    private static final int MAX_ERROR_BYTES = 4000;
    private static final String OWN_VARIABLES = "MILLRACE_";

    private static final byte[] END = {};

    private final Process process;
    private final BlockingQueue<byte[]> output = new ArrayBlockingQueue<>(16);
    private final Future<?> draining;
    private final Future<String> errors;
    private final Future<?> feeding;

    /** How a command is started. */
    record Launch(
            List<String> command, @Nullable Path directory, Map<String, String> environment, boolean joinsErrors) {}

    RunningCommand(Launch launch, Content input, ExecutorService threads) throws IOException {
        var builder = new ProcessBuilder(launch.command()).redirectErrorStream(launch.joinsErrors());
        if (launch.directory() != null) builder.directory(launch.directory().toFile());
        // Those hold the server's password and keys.
        builder.environment().keySet().removeIf(name -> name.startsWith(OWN_VARIABLES));
        builder.environment().putAll(launch.environment());
        process = builder.start();
        feeding = threads.submit(() -> feed(input));
        errors = threads.submit(this::drainErrors);
        draining = threads.submit(this::drain);
    }

    /** The text of bytes that may have been cut in the middle of a character. */
    static String textOfStart(byte[] bytes) {
        CharBuffer text = CharBuffer.allocate(bytes.length);
        UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(ByteBuffer.wrap(bytes), text, false);
        return text.flip().toString();
    }

    /**
     * Copies its output until that ends.
     *
     * @param deadline as {@link System#nanoTime}
     * @return false if the time was up first
     */
    boolean copyTo(OutputStream target, long deadline) throws IOException {
        try {
            while (deadline - System.nanoTime() > 0) {
                byte[] chunk = output.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (chunk == null) break;
                if (chunk.length > 0) {
                    target.write(chunk);
                    continue;
                }
                draining.get();
                return true;
            }
            return false;
        } catch (InterruptedException | ExecutionException e) {
            throw failure(e);
        }
    }

    /** How it ended. */
    record Exit(int status, String errors) {}

    /** Null if it has not ended by the deadline. */
    @Nullable
    Exit awaitExit(long deadline) throws IOException {
        try {
            if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) return null;
            feeding.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            return new Exit(process.exitValue(), errors.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException heldOpenByItsChildren) {
            return null;
        } catch (InterruptedException | ExecutionException e) {
            throw failure(e);
        }
    }

    /** Ends it, and what it has started. */
    @Override
    public void close() {
        if (process.isAlive()) {
            List<ProcessHandle> started = process.descendants().toList();
            process.toHandle().destroyForcibly();
            started.forEach(ProcessHandle::destroyForcibly);
        }
        draining.cancel(true);
    }

    private boolean feed(Content input) throws IOException {
        OutputStream stdin = process.getOutputStream();
        try (InputStream in = input.open()) {
            for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; chunk = in.readNBytes(CHUNK)) {
                try {
                    stdin.write(chunk);
                } catch (IOException itReadsNoMore) {
                    return false;
                }
            }
            return true;
        } finally {
            IOUtils.closeQuietly(stdin);
        }
    }

    private boolean drain() throws IOException, InterruptedException {
        try (InputStream in = process.getInputStream()) {
            byte[] buffer = new byte[CHUNK];
            for (int read = in.read(buffer); read > 0; read = in.read(buffer)) output.put(Arrays.copyOf(buffer, read));
        } catch (IOException e) {
            output.put(END);
            throw e;
        }
        output.put(END);
        return true;
    }

    private String drainErrors() throws IOException {
        try (InputStream in = process.getErrorStream()) {
            byte[] first = in.readNBytes(MAX_ERROR_BYTES);
            in.transferTo(OutputStream.nullOutputStream());
            return textOfStart(first);
        }
    }

    private static IOException failure(Exception cause) {
        return cause instanceof ExecutionException
                ? new IOException("The command's input or output failed: " + cause.getCause(), cause)
                : new InterruptedIOException("The command was interrupted");
    }
}
