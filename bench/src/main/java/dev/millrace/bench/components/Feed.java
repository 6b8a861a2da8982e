package dev.millrace.bench.components;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.engine.EngineOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the files of a folder to an input port, one to a transaction. */
final class Feed implements Source<Path> {
    private final Deque<Path> files = new ArrayDeque<>();
    private final Map<Path, Content> onHeap = new HashMap<>();
    private volatile long firstPolled;

    /** @param preload whether to read them now, so that reading is not timed */
    Feed(Path folder, boolean preload) throws IOException {
        try (Stream<Path> found = Files.list(folder)) {
            found.sorted().forEach(files::add);
        }
        if (preload) for (Path file : files) onHeap.put(file, Content.of(Files.readAllBytes(file)));
    }

    /** By {@link System#nanoTime}. */
    long firstPolled() {
        return firstPolled;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public @Nullable Path poll(Output out) throws IOException {
        if (firstPolled == 0) firstPolled = System.nanoTime();
        Path file = files.peek();
        if (file == null) return null;
        Content content = onHeap.containsKey(file) ? onHeap.get(file) : stream(file, out);
        out.send(EngineOptions.PORT, out.create(content).with(FlowFile.FILENAME, String.valueOf(file.getFileName())));
        return files.remove();
    }

    @Override
    public void rewind(List<Path> polls, Throwable cause) {
        polls.reversed().forEach(files::addFirst);
    }

    @Override
    public boolean isDry() {
        return files.isEmpty();
    }

    private static Content stream(Path file, Output out) throws IOException {
        ContentWriter content = out.newContent(Files.size(file));
        try (InputStream in = Files.newInputStream(file)) {
            content.readFrom(in);
        }
        return content.finish();
    }
}
