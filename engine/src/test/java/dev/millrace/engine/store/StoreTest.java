package dev.millrace.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LateValue;
import dev.millrace.rig.Damage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
    @TempDir
    Path folder;

    DataFolder data;
    Store store;

    @BeforeEach
    void open() throws IOException {
        data = DataFolder.open(folder);
        store = new Store(data, true);
    }

    @AfterEach
    void close() throws IOException {
        store.close();
        data.close();
    }

    @Test
    void agreesWithAModelThroughCommitsCompactionsAndRestarts() throws IOException {
        var random = new Random(1);
        var model = Map.of("a", new ArrayList<String>(), "b", new ArrayList<String>());
        for (int step = 0; step < 900; step++) {
            String queue = random.nextBoolean() ? "a" : "b";
            int dice = random.nextInt(100);
            if (dice < 75) {
                var files = Stream.generate(() -> randomFile(random))
                        .limit(1 + random.nextInt(4))
                        .toList();
                rest(queue, files);
                files.forEach(file -> model.get(queue).add(describe(file)));
            } else if (dice < 94) {
                var gone = entries(queue).stream()
                        .filter(entry -> random.nextInt(40) == 0)
                        .toList();
                model.get(queue)
                        .removeAll(gone.stream()
                                .map(entry -> describe(entry.file()))
                                .toList());
                consume(queue, gone);
            } else if (dice < 97) {
                store.compact();
            } else {
                reopen();
            }
            assertThat(store.queue(queue).count()).isEqualTo(model.get(queue).size());
        }
        model.forEach((queue, expected) -> {
            assertThat(entries(queue).stream().map(entry -> describe(entry.file())))
                    .containsExactlyElementsOf(expected);
            assertThat(store.queue(queue).bytes())
                    .isEqualTo(entries(queue).stream().mapToLong(Rested::size).sum());
        });
    }

    @Test
    void dropsATornTailWhereverItIsCut() throws IOException {
        rest("q", List.of(file("synced")));
        long synced = Files.size(journal());
        store.close();
        store = new Store(data, false);
        rest("q", List.of(file("unsynced")));
        byte[] whole = Files.readAllBytes(journal());

        for (int length = (int) synced; length < whole.length; length++) {
            Files.write(journal(), Arrays.copyOf(whole, length));
            reopen();
            assertThat(texts("q")).containsExactly("synced");
        }
        rest("q", List.of(file("later")));
        reopen();
        assertThat(texts("q")).containsExactly("synced", "later");
    }

    @Test
    void reportsAnyChangedByteOfWhatWasSynced() throws IOException {
        rest("q", List.of(file("one")));
        rest("q", List.of(file("two")));
        byte[] whole = Files.readAllBytes(journal());
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 0x10;
            Files.write(journal(), damaged);
            assertThatThrownBy(() -> new Store(data, true))
                    .isInstanceOf(DataFolderException.class)
                    .hasMessageContainingAll(journal().toString(), "is damaged", "Nothing was skipped or deleted");
            assertThat(Files.readAllBytes(journal())).isEqualTo(damaged);
        }
    }

    @Test
    void reportsASyncedJournalThatWasCutShort() throws IOException {
        rest("q", List.of(file("one")));
        byte[] whole = Files.readAllBytes(journal());
        Files.write(journal(), Arrays.copyOf(whole, whole.length - 1));
        assertThatThrownBy(() -> new Store(data, true)).hasMessageContaining(whole.length + " had been synced");
    }

    @Test
    void reportsDamagedAndMissingContent() throws IOException {
        rest("q", List.of(file("x".repeat(300_000))));
        Path segment = files(".segment").getFirst();
        byte[] bytes = Files.readAllBytes(segment);
        bytes[1000] = 'y';
        Files.write(segment, bytes);
        assertThatThrownBy(() -> texts("q")).hasMessageContaining("its content fails its checksum");

        Files.delete(segment);
        assertThatThrownBy(() -> new Store(data, true)).hasMessageContaining("is missing");
    }

    @Test
    void aDamagedSegmentIsReportedOrChangesNothing() throws IOException {
        var random = new Random(2);
        rest("q", Stream.generate(() -> file("x".repeat(100_000))).limit(25).toList());
        rest("q", List.of(file("y".repeat(300_000))));
        List<String> expected =
                entries("q").stream().map(entry -> describe(entry.file())).toList();
        List<Path> segments = files(".segment");
        assertThat(segments).as("one of pages, and one of content").hasSize(2);
        int reported = 0;
        for (int round = 0; round < 60; round++) {
            Path segment = segments.get(round % 2);
            byte[] whole = Files.readAllBytes(segment);
            Files.write(segment, Damage.to(whole, random));
            try {
                reopen();
                assertThat(entries("q").stream().map(entry -> describe(entry.file())))
                        .isEqualTo(expected);
            } catch (DataFolderException e) {
                assertThat(e).hasMessageContainingAll(segment.toString(), "is damaged");
                reported++;
            }
            Files.write(segment, whole);
        }
        assertThat(reported).isGreaterThan(40);
    }

    @Test
    void deletesSegmentsThatNoCommitNames() throws IOException {
        store.drafts().add(file("x".repeat(300_000)), 0, 0, 0);
        assertThat(files(".segment")).hasSize(1);
        reopen();
        assertThat(files(".segment")).isEmpty();
    }

    @Test
    void aFewQueuedFlowFilesDoNotPinTheirNeighbours() throws IOException {
        String text = "x".repeat(100_000);
        rest("q", Stream.generate(() -> file(text)).limit(1000).toList());
        consume(
                "q",
                entries("q").stream()
                        .filter(entry -> entry.position() % 300 != 0)
                        .toList());
        assertThat(bytesOnDisk()).isGreaterThan(60_000_000);

        store.compact();
        assertThat(bytesOnDisk()).isLessThan(5_000_000);
        reopen();
        assertThat(entries("q")).extracting(Rested::position).containsExactly(0L, 300L, 600L, 900L);
    }

    @Test
    void aSliceDoesNotPinTheWhole() throws IOException {
        try (Scratch scratch = store.scratch()) {
            ContentWriter writer = scratch.newContent(0, more -> false);
            writer.write("abcdef".repeat(1_000_000).getBytes(UTF_8));
            rest("q", List.of(file("").withContent(writer.finish().slice(2, 3))));
        }
        assertThat(bytesOnDisk()).isLessThan(1000);
        assertThat(texts("q")).containsExactly("cde");
    }

    @Test
    void aLateValueReachesFlowFilesThatSpilledBeforeItWasKnown() throws IOException {
        var count = new LateValue();
        var names = AttributeNames.of("count");
        try (Drafts drafts = store.drafts()) {
            for (int i = 0; i < 50_000; i++) drafts.add(file("x".repeat(100)).with(names, count), 0, 0, 0);
            assertThat(files(".segment")).isNotEmpty();
            count.set(50_000);
            var commit = new Commit();
            commit.rest(store.queue("q"), drafts);
            store.commit(commit);
        }
        reopen();
        assertThat(entries("q"))
                .hasSize(50_000)
                .allMatch(entry -> "50000".equals(entry.file().attribute("count")));
    }

    @Test
    void anOlderStateDoesNotReplaceANewer() throws IOException {
        for (int version : new int[] {2, 1}) {
            var commit = new Commit();
            commit.setState("step", "key", "version " + version, version);
            store.commit(commit);
        }
        reopen();
        assertThat(store.state("step")).isEqualTo(Map.of("key", "version 2"));
    }

    @Test
    void refusesAFolderInUseOrOfAnotherFormat(@TempDir Path other) throws IOException {
        assertThatThrownBy(() -> DataFolder.open(folder)).hasMessageContaining("is in use by another Millrace process");
        Files.writeString(other.resolve("node.properties"), "format=2\nnode=x");
        assertThatThrownBy(() -> DataFolder.open(other))
                .hasMessageContaining("has format 2, and this Millrace reads format 1");
    }

    void reopen() throws IOException {
        close();
        open();
    }

    void rest(String queue, List<FlowFile> files) throws IOException {
        try (Drafts drafts = store.drafts()) {
            for (FlowFile file : files) drafts.add(file, 5, 0, 0);
            var commit = new Commit();
            commit.rest(store.queue(queue), drafts);
            store.commit(commit);
        }
    }

    void consume(String queue, List<Rested> entries) {
        var commit = new Commit();
        commit.consume(store.queue(queue), Positions.of(entries));
        store.commit(commit);
    }

    List<Rested> entries(String queue) {
        var all = new ArrayList<Rested>();
        while (all.addAll(
                store.read(store.queue(queue), all.isEmpty() ? 0 : all.getLast().position() + 1))) {
            assertThat(all).isNotEmpty();
        }
        return all;
    }

    List<String> texts(String queue) {
        return entries(queue).stream().map(entry -> text(entry.file())).toList();
    }

    Path journal() throws IOException {
        return files(".journal").getLast();
    }

    List<Path> files(String suffix) throws IOException {
        try (Stream<Path> all = Files.list(folder.resolve("journal"))) {
            return all.filter(path -> path.toString().endsWith(suffix)).sorted().toList();
        }
    }

    long bytesOnDisk() throws IOException {
        return files("").stream().mapToLong(path -> path.toFile().length()).sum();
    }

    static FlowFile file(String text) {
        return FlowFile.create(Content.of(text), 1_700_000_000_000L);
    }

    static FlowFile randomFile(Random random) {
        FlowFile file = file("é".repeat(random.nextInt(100) == 0 ? 140_000 : random.nextInt(50)));
        for (int layers = random.nextInt(20); layers > 0; layers--) {
            Object value = switch (random.nextInt(4)) {
                case 0 -> null;
                case 1 -> random.nextInt(3) - 1;
                default -> "värde " + random.nextInt(3);
            };
            file = file.with(AttributeNames.of("name" + random.nextInt(4)), new Object[] {value});
        }
        return random.nextBoolean() ? file : file.child(file.content());
    }

    static String describe(FlowFile file) {
        return file.lineage() + " " + new TreeMap<>(file.attributes()) + " "
                + text(file).hashCode();
    }

    static String text(FlowFile file) {
        try {
            return file.content().bytes().text();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
