package dev.millrace.engine.provenance;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import dev.millrace.engine.store.AttributeDecoder;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Frames;
import dev.millrace.engine.store.IdCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the log's files back into events. A trace's events are given out when its run's end is read. */
final class ProvenanceReader {
    private final Consumer<Event> events;
    private final Map<Long, List<Decoder>> unconcluded = new HashMap<>();

    ProvenanceReader(Consumer<Event> events) {
        this.events = events;
    }

    void read(List<Path> files) throws IOException {
        if (!files.isEmpty() && ProvenanceLog.number(files.getFirst()) > 1) {
            gap(Instant.EPOCH, "Older events were deleted, by the limits of size and age");
        }
        for (Path path : files) {
            Bytes file = Bytes.of(Files.readAllBytes(path));
            int offset = Long.BYTES;
            if (file.length() >= offset && ByteBuffer.wrap(file.array()).getLong() == ProvenanceLog.MAGIC) {
                for (Bytes body = Frames.read(file, offset); body != null; body = Frames.read(file, offset)) {
                    readFrame(new Decoder(body));
                    offset += Frames.HEADER + body.length();
                }
            }
            if (offset < file.length()) {
                gap(Files.getLastModifiedTime(path).toInstant(), path + " cannot be read from byte " + offset);
            }
        }
    }

    private void readFrame(Decoder in) {
        switch (in.tag()) {
            case ProvenanceLog.EVENTS ->
                unconcluded.computeIfAbsent(in.count(), id -> new ArrayList<>()).add(in);
            case ProvenanceLog.COMMITTED -> conclude(in, null);
            case ProvenanceLog.ROLLED_BACK -> {
                String component = in.text();
                Instant time = Instant.ofEpochMilli(in.count());
                String cause = in.text();
                conclude(in, cause);
                events.accept(new Event(
                        time, component, Event.Kind.ROLLBACK, null, List.of(), "", Map.of(), false, null, cause));
            }
            default -> gap(Instant.ofEpochMilli(in.count()), in.text());
        }
    }

    private void conclude(Decoder traceIds, @Nullable String rollback) {
        for (long id = 0; traceIds.hasMore(); ) {
            id += traceIds.difference();
            List<Decoder> chunks = unconcluded.remove(id);
            if (chunks != null) chunks.forEach(chunk -> readEvents(chunk, rollback));
        }
    }

    private void readEvents(Decoder in, @Nullable String rollback) {
        String component = in.text();
        Instant time = Instant.ofEpochMilli(in.count());
        var attributes = new AttributeDecoder(in, in.texts());
        var ids = new IdCodec();
        var parentIds = new IdCodec();
        String detail = "";
        while (in.hasMore()) {
            int flags = in.tag();
            Event.Kind kind = Event.STORED_KINDS.get(flags & Trace.KIND_BITS);
            if ((flags & Trace.NEW_DETAIL) != 0) detail = in.text();
            FlowFileId id = ids.read(in);
            var parents = new ArrayList<FlowFileId>();
            for (int left = in.size(); left > 0; left--) parents.add(requireNonNull(parentIds.read(in)));
            var changes = changes(attributes.read());
            Bytes content = (flags & Trace.CONTENT_KEPT) != 0 ? in.bytes() : null;
            boolean changed = (flags & Trace.CONTENT_CHANGED) != 0;
            if (rollback == null || kind == Event.Kind.SEND) {
                events.accept(
                        new Event(time, component, kind, id, parents, detail, changes, changed, content, rollback));
            }
        }
    }

    private static Map<String, @Nullable String> changes(Attributes layer) {
        Attributes below = layer.below();
        Map<String, @Nullable String> changes = below == null ? new LinkedHashMap<>() : changes(below);
        for (int i = 0; i < layer.layerNames().size(); i++) {
            changes.put(layer.layerNames().get(i), Objects.toString(layer.layerValue(i), null));
        }
        return changes;
    }

    private void gap(Instant time, String reason) {
        events.accept(new Event(time, "", Event.Kind.GAP, null, List.of(), reason, Map.of(), false, null, null));
    }
}
