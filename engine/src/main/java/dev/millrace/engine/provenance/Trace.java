package dev.millrace.engine.provenance;

import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.LateValue;
import dev.millrace.engine.store.AttributeEncoder;
import dev.millrace.engine.store.Encoder;
import dev.millrace.engine.store.IdCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events of one call of one step, encoded as they happen. They count once the log is told that the call did. */
public final class Trace {
    static final int KIND_BITS = 0x0F;
    static final int NEW_DETAIL = 0x10;
    static final int CONTENT_CHANGED = 0x20;
    static final int CONTENT_KEPT = 0x40;

    private static final int CHUNK = 1 << 20;

    private final ProvenanceLog log;
    private final long id;
    private final String componentId;
    private final long time;
    private final boolean keepsAllContent;
    private @Nullable Chunk chunk;
    private boolean contentRefused;

    /** A part of the trace that can be read by itself. */
    private static final class Chunk {
        final Encoder out = new Encoder(256);
        final AttributeEncoder attributes = new AttributeEncoder(out);
        final IdCodec ids = new IdCodec();
        final IdCodec parents = new IdCodec();
        String detail = "";
    }

    Trace(ProvenanceLog log, long id, String componentId, long time, boolean keepsAllContent) {
        this.log = log;
        this.id = id;
        this.componentId = componentId;
        this.time = time;
        this.keepsAllContent = keepsAllContent;
    }

    public long id() {
        return id;
    }

    /**
     * Records where a FlowFile went, and how it differs from the input that it came from.
     *
     * @param notable whether it failed or is to rest, which gives its content a claim to be kept
     */
    public void moved(Event.Kind kind, String route, FlowFile file, @Nullable FlowFile input, boolean notable) {
        boolean changed = input == null || !input.content().equals(file.content());
        Bytes kept = changed || notable ? contentToKeep(file.content(), notable) : null;
        Chunk open = begin(kind, (changed ? CONTENT_CHANGED : 0) | (kept != null ? CONTENT_KEPT : 0), route, file);
        boolean isNew = input == null || !input.id().equals(file.id());
        FlowFileId parent = isNew ? file.lineage().parent() : null;
        open.out.count(parent == null ? 0 : 1);
        if (parent != null) open.parents.write(open.out, parent);
        open.attributes.write(file.layers(), input == null ? Attributes.NONE : input.layers());
        if (kept != null) open.out.bytes(kept);
    }

    /** Records something that leaves the FlowFile as it is. */
    public void note(Event.Kind kind, String detail, FlowFile file, List<FlowFile> parents) {
        Chunk open = begin(kind, 0, detail, file);
        open.out.count(parents.size());
        for (FlowFile parent : parents) open.parents.write(open.out, parent.id());
        open.attributes.write(Attributes.NONE, Attributes.NONE);
    }

    /** Hands what has been recorded to the log. */
    public void flush() {
        if (chunk == null) return;
        var head = new Encoder(128)
                .tag(ProvenanceLog.EVENTS)
                .count(id)
                .text(componentId)
                .count(time);
        head.count(chunk.attributes.lateValues().size());
        for (LateValue late : chunk.attributes.lateValues())
            head.text(late.isSet() ? late.toString() : "(not yet known)");
        log.append(head.written(), chunk.out.written());
        chunk = null;
    }

    private Chunk begin(Event.Kind kind, int flags, String detail, FlowFile file) {
        if (chunk != null && chunk.out.size() >= CHUNK) flush();
        if (chunk == null) chunk = new Chunk();
        boolean newDetail = !detail.equals(chunk.detail);
        chunk.out.tag(Event.STORED_KINDS.indexOf(kind) | flags | (newDetail ? NEW_DETAIL : 0));
        if (newDetail) chunk.out.text(detail);
        chunk.detail = detail;
        chunk.ids.write(chunk.out, file.id());
        return chunk;
    }

    private @Nullable Bytes contentToKeep(Content content, boolean notable) {
        if (contentRefused && !notable) return null;
        long size = content.estimatedSize();
        if (size > ProvenanceLog.MAX_CONTENT) return null;
        if (!keepsAllContent && !log.mayKeep(size, notable)) {
            contentRefused = true;
            return null;
        }
        try {
            return content.bytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
