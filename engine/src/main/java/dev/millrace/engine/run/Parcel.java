package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.engine.store.Drafts;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** FlowFiles of one run that wait on one connection, in order: in memory while they fit, spilled beyond that. */
final class Parcel implements AutoCloseable {
    static final int MAX_COUNT = 32_768;
    private static final int CHARGE_STEP = 64 << 10;

    final Link link;

    /** How long they are penalized for. */
    final Duration delay;

    /** How often the next step has retried them. */
    final int attempts;

    /** What a sink has prepared of them, from the first on. */
    final List<Object> prepared = new ArrayList<>(0);

    private final Facilities facilities;
    private List<FlowFile> files = new ArrayList<>();
    private @Nullable Drafts spill;
    private long weight;
    private long charged;

    Parcel(Link link) {
        this(link, Duration.ZERO, 0);
    }

    Parcel(Link link, Duration delay, int attempts) {
        this.link = link;
        this.delay = delay;
        this.attempts = attempts;
        this.facilities = link.to.facilities;
    }

    /** Holds FlowFiles that are in memory already, and so never spills by itself. */
    static Parcel of(Link link, List<FlowFile> files) {
        var parcel = new Parcel(link);
        parcel.files = files;
        for (FlowFile file : files) parcel.weight += Memory.weight(file);
        parcel.charge();
        return parcel;
    }

    void add(FlowFile file) {
        if (spill != null) {
            encode(spill, file, facilities.now());
            return;
        }
        files.add(file);
        weight += Memory.weight(file);
        if (weight - charged < CHARGE_STEP) return;
        charge();
        Memory memory = facilities.memory;
        if (files.size() > MAX_COUNT || weight > memory.share() || memory.isSpent()) drafts();
    }

    int size() {
        return spill == null ? files.size() : spill.size();
    }

    boolean isSpilled() {
        return spill != null;
    }

    List<FlowFile> files() {
        try {
            return spill == null ? files : spill.asList();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** The FlowFiles encoded for the queue. From here on it holds them in that form only. */
    Drafts drafts() {
        if (spill != null) return spill;
        Drafts drafts = facilities.store().drafts();
        spill = drafts;
        long now = facilities.now();
        for (FlowFile file : files) encode(drafts, file, now);
        release();
        return drafts;
    }

    /** Lets go of the heap. Segments stay until {@link #close}, since later FlowFiles may share their content. */
    void release() {
        files = List.of();
        prepared.clear();
        facilities.memory.refund(charged);
        weight = charged = 0;
    }

    @Override
    public void close() {
        release();
        if (spill != null) spill.close();
    }

    private void charge() {
        facilities.memory.charge(weight - charged);
        charged = weight;
    }

    private void encode(Drafts drafts, FlowFile file, long now) {
        try {
            drafts.add(file, now, delay.isZero() ? 0 : now + delay.toMillis(), attempts);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private OutageException unwritable(IOException cause) {
        return facilities.store().outage(cause);
    }
}
