package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.store.DataFolder;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/** Who did what: numbered files with an entry a line, each synced as it is written. Nothing here deletes one. */
final class AuditLog {
    private static final String HEADER = "{\"format\":1}";
    private static final long FILE_SIZE = 4 << 20;
    private static final Pattern NAME = Pattern.compile("[0-9]{8}\\.jsonl");

    private final Path folder;
    private int number;

    /** Whether the current file may end in half a line, from a crash or a full disk. */
    private boolean mayBeTorn = true;

    AuditLog(Path folder) throws IOException {
        this.folder = PrivateFiles.folder(folder);
        List<Path> files = newestFirst();
        number = files.isEmpty()
                ? 1
                : Integer.parseInt(files.getFirst().getFileName().toString().split("\\.")[0]);
    }

    synchronized void add(AuditEntry entry) throws IOException {
        if (current().toFile().length() >= FILE_SIZE) number++;
        try (FileChannel file = PrivateFiles.append(current())) {
            boolean isNew = file.size() == 0;
            String lead = isNew ? HEADER + "\n" : mayBeTorn && !endsLine() ? "\n" : "";
            mayBeTorn = true;
            Channels.newOutputStream(file).write((lead + Json.MAPPER.writeValueAsString(entry) + "\n").getBytes(UTF_8));
            file.force(false);
            mayBeTorn = false;
            if (isNew) DataFolder.sync(folder);
        }
    }

    /** The newest entries that are wanted, newest first. */
    List<AuditEntry> latest(Predicate<AuditEntry> wanted, int limit) throws IOException {
        var found = new ArrayList<AuditEntry>();
        for (Path file : newestFirst()) {
            List<String> lines =
                    new String(Files.readAllBytes(file), UTF_8).lines().skip(1).toList();
            lines.reversed().stream()
                    .flatMap(AuditLog::parse)
                    .filter(wanted)
                    .limit(limit - found.size())
                    .forEach(found::add);
            if (found.size() == limit) break;
        }
        return found;
    }

    private static Stream<AuditEntry> parse(String line) {
        try {
            return Stream.of(Json.MAPPER.readValue(line, AuditEntry.class));
        } catch (JacksonException torn) {
            return Stream.empty();
        }
    }

    private boolean endsLine() throws IOException {
        try (InputStream in = Files.newInputStream(current())) {
            in.skipNBytes(Files.size(current()) - 1);
            return in.read() == '\n';
        }
    }

    private Path current() {
        return folder.resolve(String.format(Locale.ROOT, "%08d.jsonl", number));
    }

    private List<Path> newestFirst() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(
                            file -> NAME.matcher(file.getFileName().toString()).matches())
                    .sorted(Comparator.reverseOrder())
                    .toList();
        }
    }
}
