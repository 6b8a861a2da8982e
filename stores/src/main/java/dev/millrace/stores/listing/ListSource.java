package dev.millrace.stores.listing;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The core of every List step. A subclass only goes through its store; this sends what is new or has changed, oldest
 * first, and remembers it in the step's state. One poll is one whole listing, so it takes effect whole or not at all.
 */
public abstract class ListSource implements Source<Boolean> {
    /** The most entries that are held to be sorted. */
    private static final int SORTED = 100_000;

    /** After a listing that found nothing it rests so many times as long as that took, so as not to occupy a core. */
    private static final int REST_FACTOR = 10;

    private static final Duration SHORTEST_REST = Duration.ofMillis(250);
    private static final Duration LONGEST_REST = Duration.ofSeconds(10);

    /** Takes a listing's entries. */
    public interface Entries {
        void add(Listed entry) throws IOException;
    }

    private final ListingSettings settings;
    private @Nullable Context context;
    private boolean hasListed;

    protected ListSource(ListingSettings settings) {
        this.settings = settings;
    }

    /** Names what is listed, such as a bucket and a prefix, with no secret. When it changes, all is listed anew. */
    protected abstract String place();

    /**
     * Adds every entry that passes the filters, page by page and in any order, listed before or not. One that is left
     * out is forgotten, so throw rather than stop halfway.
     *
     * @throws OutageException if the store cannot be reached
     */
    protected abstract void list(Entries entries) throws IOException;

    /** The most entries to remember. Beyond it the oldest are known only by their time. */
    protected int memory() {
        return 250_000;
    }

    /** The attributes of a FlowFile that holds a whole listing as records. */
    protected Map<String, String> tableAttributes() {
        return Map.of();
    }

    protected final Context context() {
        return requireNonNull(context, "not started");
    }

    /** A subclass that overrides this calls it too. */
    @Override
    public void start(Context started) throws IOException {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public boolean primaryOnly() {
        return true;
    }

    @Override
    public final boolean keepsState() {
        return settings.strategy() != ListingSettings.Strategy.NONE;
    }

    @Override
    public final @Nullable Boolean poll(Output out) throws IOException {
        boolean untilIdle = context().runsUntilIdle();
        if (hasListed && untilIdle && !keepsState()) return null;
        long began = System.nanoTime();
        Ledger ledger = keepsState() ? new Ledger(out.state(), place(), firstFloor(), memory(), context()) : null;
        var sender = new Sender(settings.writer(), place(), tableAttributes(), out);
        var fresh = new ArrayList<Listed>();
        list(entry -> {
            if (ledger == null || ledger.isNews(entry)) fresh.add(entry);
            if (fresh.size() >= SORTED) sender.drain(fresh);
        });
        sender.drain(fresh);
        boolean sent = sender.finish();
        if (ledger != null) ledger.save();
        hasListed = true;

        Duration rest = Duration.ofNanos(System.nanoTime() - began).multipliedBy(REST_FACTOR);
        boolean rests = ledger == null || (!sent && rest.compareTo(SHORTEST_REST) > 0);
        if (rests && !untilIdle)
            out.backOff(Collections.min(List.of(LONGEST_REST, Collections.max(List.of(SHORTEST_REST, rest)))));
        return sent ? true : null;
    }

    @Override
    public final void rewind(List<Boolean> polls, Throwable cause) {
        hasListed = false;
    }

    private long firstFloor() {
        boolean limited = settings.initialTarget() == ListingSettings.InitialTarget.WINDOW;
        return limited ? context().clock().millis() - settings.window().toMillis() : Long.MIN_VALUE;
    }
}
