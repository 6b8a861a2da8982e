package dev.millrace.server.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.cluster.Document;
import dev.millrace.server.access.PrivateFiles;
import dev.millrace.server.access.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A document with a copy in the data folder, which stands in for it until Kafka has been reached. */
final class SharedValue<T> implements Shared<T> {
    private final JsonDocument<T> document;
    private final Path copy;
    private final Runnable requireReach;
    private final T standIn;
    private long saved = Document.NONE;

    SharedValue(JsonDocument<T> document, Path copy, T first, Runnable requireReach) throws IOException {
        this.document = document;
        this.copy = copy;
        this.requireReach = requireReach;
        this.standIn = Files.exists(copy) ? document.decode(Files.readAllBytes(copy)) : first;
    }

    @Override
    public T get() {
        return Objects.requireNonNullElse(document.latest().value(), standIn);
    }

    @Override
    public void update(UnaryOperator<T> change) {
        requireReach.run();
        while (true) {
            JsonDocument.Read<T> base = document.latest();
            T next = change.apply(Objects.requireNonNullElse(base.value(), standIn));
            if (next.equals(base.value()) || document.propose(base.version(), next)) return;
        }
    }

    /** Gives a cluster that has none this node's value, and brings the copy up to date. */
    void keepUp() throws IOException {
        if (document.latest().value() == null) update(same -> same);
        JsonDocument.Read<T> latest = document.latest();
        if (latest.version() != saved) PrivateFiles.replace(copy, document.encode(requireNonNull(latest.value())));
        saved = latest.version();
    }
}
