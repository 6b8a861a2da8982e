package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends what handlers return: JSON, a download, or a stream of events. */
final class Answers {
    private static final int MAX_STREAMS = 256;
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);
    private static final byte[] COMMENT = ":\n\n".getBytes(UTF_8);
    private static final Pattern PASSIVE_TYPE =
            Pattern.compile("(?i)(?!.*(script|html|css))[\\w.+-]+/[\\w.+-]+(; ?[\\w-]+=[\\w.-]+)*");

    private final Semaphore streams = new Semaphore(MAX_STREAMS);
    private volatile boolean isClosing;

    /** @param isAllowed whether the caller may still listen to a stream */
    void send(Context http, @Nullable Object answer, BooleanSupplier isAllowed) throws IOException {
        switch (answer) {
            case null -> {}
            case Download download -> download(http, download);
            case Feed<?> feed -> stream(http, feed, isAllowed);
            default -> {
                if (!answer.equals(Routes.NOTHING)) json(http, answer);
            }
        }
    }

    static void refuse(Context http, int status, String message) {
        json(http.status(status), new Failure(message));
    }

    /** Ends the streams, and waits a little for their feeds to be closed. */
    void endStreams() throws InterruptedException {
        isClosing = true;
        if (streams.tryAcquire(MAX_STREAMS, 2 * PATIENCE.toMillis(), TimeUnit.MILLISECONDS))
            streams.release(MAX_STREAMS);
    }

    private static void json(Context http, Object answer) {
        http.contentType("application/json").result(Json.MAPPER.writeValueAsBytes(answer));
    }

    private static void download(Context http, Download download) throws IOException {
        try (InputStream content = download.content()) {
            // The type may come from a FlowFile's attribute.
            http.contentType(
                    PASSIVE_TYPE.matcher(download.mediaType()).matches()
                            ? download.mediaType()
                            : "application/octet-stream");
            if (!download.fileName().isEmpty()) {
                String name = URLEncoder.encode(download.fileName(), UTF_8)
                        .replace("+", "%20")
                        .replace("*", "%2A");
                http.header("Content-Disposition", "attachment; filename*=UTF-8''" + name);
            }
            if (download.size() >= 0) http.res().setContentLengthLong(download.size());
            content.transferTo(http.res().getOutputStream());
        } catch (IOException | RuntimeException e) {
            // Jetty takes -1 to mean "cut the connection", so that a part is not taken for the whole.
            if (http.res().isCommitted()) http.res().sendError(-1);
            else http.res().reset();
            throw e;
        }
    }

    private void stream(Context http, Feed<?> feed, BooleanSupplier isAllowed) throws IOException {
        if (!streams.tryAcquire()) {
            feed.close();
            refuse(http, 503, "The server has " + MAX_STREAMS + " event streams open, which is its limit.");
            return;
        }
        try (feed) {
            http.contentType("text/event-stream").header("X-Accel-Buffering", "no");
            relay(feed, http.res().getOutputStream(), isAllowed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            streams.release();
        }
    }

    /** Only a write shows that a listener has gone, so a quiet stream carries comments. */
    private void relay(Feed<?> feed, OutputStream out, BooleanSupplier isAllowed)
            throws IOException, InterruptedException {
        boolean isHeard = deliver(out, COMMENT);
        for (long sentAt = System.nanoTime(); isHeard && !isClosing && !feed.isOver(); ) {
            Object event = feed.next(PATIENCE);
            if (!isAllowed.getAsBoolean()) return;
            if (event == null && System.nanoTime() - sentAt < HEARTBEAT.toNanos()) continue;
            isHeard = deliver(
                    out,
                    event == null
                            ? COMMENT
                            : ("data: " + Json.MAPPER.writeValueAsString(event) + "\n\n").getBytes(UTF_8));
            sentAt = System.nanoTime();
        }
    }

    private static boolean deliver(OutputStream out, byte[] text) {
        try {
            out.write(text);
            out.flush();
            return true;
        } catch (IOException listenerGone) {
            return false;
        }
    }
}
