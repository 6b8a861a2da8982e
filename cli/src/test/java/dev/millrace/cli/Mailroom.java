package dev.millrace.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A steady load of numbered files in FOLDER/in, and a checker of FOLDER/out, where each is named NUMBER.SOMETHING. */
final class Mailroom implements AutoCloseable {
    private final Path folder;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger posted = new AtomicInteger();

    Mailroom(Path folder) throws IOException {
        this.folder = folder;
        for (String name : List.of("in", "out", "large-in", "large-out")) Files.createDirectories(folder.resolve(name));
        var unused = clock.scheduleWithFixedDelay(this::post, 0, 100, TimeUnit.MILLISECONDS);
    }

    int posted() {
        return posted.get();
    }

    /** Of the first so many. Nodes work side by side, so the order says nothing. */
    Ledger.Findings findings(int count) throws IOException {
        var ledger = new Ledger(1);
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            files.map(file -> file.getFileName().toString())
                    .filter(name -> Character.isDigit(name.charAt(0)))
                    .map(name -> Integer.valueOf(name.substring(0, name.indexOf('.'))))
                    .sorted()
                    .forEach(number -> ledger.note(0, number));
        }
        return ledger.findings(count);
    }

    @Override
    public void close() {
        clock.close();
    }

    private void post() {
        try {
            Files.move(
                    Files.writeString(folder.resolve("draft"), "letter"),
                    folder.resolve("in/" + posted.get()),
                    StandardCopyOption.ATOMIC_MOVE);
            posted.incrementAndGet();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
