package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Sink;
import dev.millrace.engine.provenance.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One attempt at carrying a run's data through the graph. {@link #ahead} goes as far as pure steps lead, beside other
 * runs; {@link #inTurn} does the rest, once every earlier run has.
 */
abstract class Walk {
    final Books books = new Books();

    /** How often FlowFiles have been retried by the step that they wait for. */
    final Map<FlowFileId, Integer> attempts = new HashMap<>();

    final Facilities facilities;

    /** By the step that they wait for, upstream first. */
    final NavigableMap<Node, List<Parcel>> waiting = new TreeMap<>(Comparator.comparingInt(node -> node.rank));

    /** The queue that the data was taken from, if it was. */
    @Nullable
    Link origin;

    /** The step being called, for the message if the run fails. */
    @Nullable
    Node current;

    /** A source's parcels, which a second attempt would need again. */
    private final Set<Parcel> borrowed = new HashSet<>();

    Walk(Facilities facilities) {
        this.facilities = facilities;
    }

    abstract void ahead() throws IOException, InterruptedException;

    abstract void inTurn(Run run) throws IOException, InterruptedException;

    /** Takes FlowFiles that a step has sent or put back. */
    abstract void arrive(Parcel parcel);

    /** Whether its run may throw it away and begin another with the same data. */
    boolean mayBeRepeated() {
        return true;
    }

    /** Starts with what a source gave. */
    final void borrow(Call poll) {
        if (mayBeRepeated()) borrowed.addAll(poll.parcels());
        poll.parcels().forEach(this::arrive);
    }

    /** Starts with FlowFiles from a queue. */
    final void take(Link link, List<FlowFile> files) {
        origin = link;
        await(books.parcel(link, files));
    }

    final void await(Parcel parcel) {
        if (parcel.size() == 0) return;
        waiting.computeIfAbsent(parcel.link.to, node -> new ArrayList<>(2)).add(parcel);
    }

    final void accept(Call call) {
        books.calls.add(call);
        call.parcels().forEach(this::arrive);
    }

    /** Takes over a later run's data, behind its own. */
    void absorb(Walk later) {
        books.absorb(later.books);
        attempts.putAll(later.attempts);
        later.waiting.values().forEach(parcels -> parcels.forEach(this::await));
    }

    final void consumed(Parcel parcel) {
        if (!borrowed.contains(parcel)) parcel.release();
    }

    /** Removes what waits for the node, by connection. */
    final Map<Link, List<Parcel>> collect(Node node) {
        var byLink = new LinkedHashMap<Link, List<Parcel>>();
        for (Parcel parcel : requireNonNull(waiting.remove(node))) {
            byLink.computeIfAbsent(parcel.link, link -> new ArrayList<>(2)).add(parcel);
        }
        return byLink;
    }

    /** Parcels in memory as one, in the order and with the losses that the connection's queue would give. */
    final Parcel join(Link link, List<Parcel> parcels) {
        boolean queues = link != origin && reorders(link);
        if (parcels.size() == 1 && !queues) return parcels.getFirst();
        var files = new ArrayList<FlowFile>();
        var prepared = new ArrayList<Object>();
        for (Parcel parcel : parcels) {
            if (prepared.size() == files.size()) prepared.addAll(parcel.prepared);
            files.addAll(parcel.files());
            consumed(parcel);
        }
        if (queues && link.expires()) expire(link, files);
        if (queues && link.priority != null) files.sort(link.priority);
        Parcel joined = books.parcel(link, files);
        joined.prepared.addAll(prepared);
        return joined;
    }

    /** Does the pure part of a sink's work. What fails here fails again, and is handled, when the sink is called. */
    final void prepare(Node node) {
        if (!(node.step instanceof Sink<?> sink)) return;
        for (Parcel parcel : requireNonNull(waiting.get(node))) {
            if (parcel.isSpilled() || reorders(parcel.link)) continue;
            List<FlowFile> files = parcel.files();
            try {
                for (int i = parcel.prepared.size(); i < Math.min(files.size(), node.runLimit()); i++) {
                    parcel.prepared.add(sink.prepare(files.get(i)));
                }
            } catch (IOException | RuntimeException againInTurn) {
                return;
            }
        }
    }

    /** Calls a processor or a sink with part of a parcel. Null if that is to be retried in its place. */
    final @Nullable Call call(Parcel parcel, List<FlowFile> files, int from, int to)
            throws IOException, InterruptedException {
        Node node = parcel.link.to;
        List<FlowFile> batch = List.copyOf(files.subList(from, to));
        int prepared = parcel.prepared.size();
        List<Object> ready = parcel.prepared.subList(Math.min(from, prepared), Math.min(to, prepared));
        boolean bounded = node.purity != Purity.PURE;
        if (bounded) node.tasks.acquire();
        try {
            return Call.make(node, parcel.link, batch, attemptsOn(parcel.link), out -> {
                if (node.step instanceof Sink<?> sink) write(sink, batch, ready, out);
                else ((Processor) node.step).process(batch, out);
            });
        } finally {
            if (bounded) node.tasks.release();
        }
    }

    /** Calls a gatherer with a closed bin. Null if that is to be retried in its place. */
    final @Nullable Call combine(Bins.Bin bin) throws IOException {
        Link link = bin.members.link;
        Gatherer.Bin view = bin.view();
        return Call.make(
                link.to, link, view.members(), bin.attempts, out -> ((Gatherer) link.to.step).combine(view, out));
    }

    /** Retries are counted per step, and what arrives without having waited has had none. */
    private Map<FlowFileId, Integer> attemptsOn(Link link) {
        return link == origin || link.isStateless() ? attempts : Map.of();
    }

    private static boolean reorders(Link link) {
        return link.expires() || link.priority != null;
    }

    private void expire(Link link, List<FlowFile> files) {
        long now = facilities.now();
        var call = new Call(link.to, link, List.of(), Map.of());
        files.removeIf(file -> {
            boolean expired = link.isExpired(file, now);
            if (expired) call.trace.note(Event.Kind.EXPIRE, "", file, List.of());
            return expired;
        });
        call.complete();
        books.calls.add(call);
    }

    @SuppressWarnings("unchecked") // This same sink prepared them.
    private static <T> void write(Sink<T> sink, List<FlowFile> files, List<Object> ready, Output out)
            throws IOException {
        var batch = new ArrayList<>((List<T>) ready);
        while (batch.size() < files.size()) batch.add(sink.prepare(files.get(batch.size())));
        sink.write(batch, out);
    }
}
