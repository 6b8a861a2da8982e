package dev.millrace.engine.store;

import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** FlowFiles encoded for a queue, in order. Beyond a few megabytes they spill to segments. Not thread-safe. */
public final class Drafts implements AutoCloseable {
    private static final int HEAP_LIMIT = 2 << 20;

    private final Segments segments;
    private final Scratch scratch;
    private final List<Draft> pages = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>();
    private @Nullable PageEncoder open;
    private @Nullable Segment spill;
    private long encodedBytes;
    private int size;

    Drafts(Segments segments) {
        this.segments = segments;
        this.scratch = new Scratch(segments);
    }

    public void add(FlowFile file, long queuedAt, long availableAt, int attempts) throws IOException {
        if (open == null) {
            open = new PageEncoder(scratch);
            starts.add(size);
        }
        open.add(0, file, queuedAt, availableAt, attempts);
        size++;
        if (open.isFull()) closePage();
    }

    public int size() {
        return size;
    }

    /** The FlowFiles so far, read a page at a time as they are asked for. */
    public List<FlowFile> asList() throws IOException {
        closePage();
        return new Paged();
    }

    /** Closes the last page and syncs every segment that the pages lie in or name. */
    List<Draft> seal() throws IOException {
        closePage();
        scratch.sync();
        return pages;
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void closePage() throws IOException {
        if (open == null) return;
        Draft page = open.finish();
        open = null;
        pages.add(page);
        encodedBytes += page.length;
        if (encodedBytes <= HEAP_LIMIT) return;
        if (spill == null || spill.size() >= segments.rollSize()) spill = scratch.newSegment();
        page.spillTo(spill);
    }

    private final class Paged extends AbstractList<FlowFile> {
        private static final int CACHED_PAGES = 4;

        private final SequencedMap<Integer, List<Rested>> cache = new LinkedHashMap<>(8, 0.75f, true);
        private List<Rested> page = List.of();
        private int pageStart;

        @Override
        public FlowFile get(int index) {
            Objects.checkIndex(index, size);
            if (index < pageStart || index >= pageStart + page.size()) {
                int found = Collections.binarySearch(starts, index);
                int number = found >= 0 ? found : -found - 2;
                page = cache.computeIfAbsent(number, this::load);
                pageStart = starts.get(number);
                if (cache.size() > CACHED_PAGES) cache.pollFirstEntry();
            }
            return page.get(index - pageStart).file();
        }

        @Override
        public int size() {
            return size;
        }

        private List<Rested> load(int number) {
            Draft draft = pages.get(number);
            try {
                return PageDecoder.read(draft.body(), 0, new BitSet(), draft.lateValues, segments);
            } catch (IOException e) {
                throw segments.outage(e);
            }
        }
    }
}
