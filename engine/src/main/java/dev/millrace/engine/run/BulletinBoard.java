package dev.millrace.engine.run;

import dev.millrace.api.Severity;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.EngineOptions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the latest bulletins and passes them on. Repeats are folded and floods are counted, per component. */
public final class BulletinBoard {
    private static final int KEPT = 1000;
    private static final int PER_WINDOW = 10;
    private static final Duration WINDOW = Duration.ofSeconds(30);

    private final Clock clock;
    private final EngineOptions.Listener listener;
    private final Deque<Bulletin> latest = new ArrayDeque<>();
    private final Map<String, Window> windows = new HashMap<>();

    private static final class Window {
        final Instant start;
        final Set<String> shown = new HashSet<>();

        @Nullable
        Bulletin lastHidden;

        long hidden;

        Window(Instant start) {
            this.start = start;
        }
    }

    BulletinBoard(Clock clock, EngineOptions.Listener listener) {
        this.clock = clock;
        this.listener = listener;
    }

    public void post(Severity severity, String componentId, String path, String message) {
        post(new Bulletin(clock.instant(), severity, componentId, path, message), listener::bulletin);
    }

    /** Posts what {@link #log} has been given too. */
    void postLogged(Severity severity, String componentId, String path, String message) {
        post(new Bulletin(clock.instant(), severity, componentId, path, message), listener::loggedBulletin);
    }

    private synchronized void post(Bulletin bulletin, Consumer<Bulletin> audience) {
        String componentId = bulletin.componentId();
        String message = bulletin.message();
        Window window = windows.get(componentId);
        if (window == null || window.start.plus(WINDOW).isBefore(bulletin.time())) {
            if (window != null) summarize(window);
            window = new Window(bulletin.time());
            windows.put(componentId, window);
        }
        if (window.shown.contains(message)) return;
        if (window.shown.size() < PER_WINDOW) {
            window.shown.add(message);
            show(bulletin, audience);
        } else {
            window.hidden++;
            window.lastHidden = bulletin;
        }
    }

    public synchronized List<Bulletin> latest() {
        return List.copyOf(latest);
    }

    void log(Severity severity, String componentId, String path, String message) {
        listener.log(new Bulletin(clock.instant(), severity, componentId, path, message));
    }

    synchronized void flush() {
        windows.values().forEach(this::summarize);
        windows.clear();
    }

    private void summarize(Window window) {
        Bulletin last = window.lastHidden;
        if (last == null) return;
        String message = window.hidden + " more bulletins were not shown. The last: " + last.message();
        show(new Bulletin(last.time(), last.severity(), last.componentId(), last.path(), message), listener::bulletin);
    }

    private void show(Bulletin bulletin, Consumer<Bulletin> audience) {
        if (latest.size() == KEPT) latest.removeFirst();
        latest.addLast(bulletin);
        audience.accept(bulletin);
    }
}
