package dev.millrace.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** Feeds numbered payments to the soak's flow, takes away its output, and keeps the books. */
final class SoakLoad {
    private static final int PER_FILE = 500;
    private static final int POSTS = 4;

    /** The newest payments, two minutes' worth, may still be on their way at a kill, and so may come twice. */
    private static final int ON_THEIR_WAY = 120 * (PER_FILE + POSTS);

    private final Path in;
    private final Path out;
    private final BitSet arrived = new BitSet();
    private final BitSet mayRepeat = new BitSet();
    private int sent;
    private int repeats;

    SoakLoad(Path folder) throws IOException {
        in = Files.createDirectory(folder.resolve("in"));
        out = Files.createDirectory(folder.resolve("out"));
    }

    void dropFile() throws IOException {
        List<String> lines = IntStream.range(sent, sent + PER_FILE)
                .mapToObj(SoakLoad::payment)
                .toList();
        Files.move(Files.write(in.resolveSibling("next"), lines), in.resolve(sent + ".jsonl"));
        sent += PER_FILE;
    }

    void post(InetSocketAddress listener) throws IOException {
        try (var posters = new Posters(listener, "/contentListener", POSTS)) {
            posters.post(sent, sent + POSTS, SoakLoad::payment);
        }
        sent += POSTS;
    }

    void noteKill() {
        mayRepeat.set(Math.max(0, sent - ON_THEIR_WAY), sent);
    }

    /** Throws if a payment has changed, or has come twice with no kill to explain it. */
    void collect() throws IOException {
        try (var finished = Files.newDirectoryStream(out, "*.jsonl")) {
            for (Path file : finished) {
                if (file.toFile().isHidden()) continue;
                Files.readAllLines(file).forEach(this::book);
                Files.delete(file);
            }
        }
    }

    int sent() {
        return sent;
    }

    int missing() {
        return sent - arrived.cardinality();
    }

    int repeats() {
        return repeats;
    }

    private void book(String line) {
        int number = JsonMapper.shared().readTree(line).get("number").asInt();
        if (number >= sent || !line.equals(payment(number))) throw new IllegalStateException("Never sent: " + line);
        if (arrived.get(number)) {
            if (!mayRepeat.get(number)) throw new IllegalStateException("Came twice, far from any kill: " + line);
            repeats++;
        }
        arrived.set(number);
    }

    private static String payment(int number) {
        var dice = new Dice(number);
        return Workload.json(Dice.record(
                "number", number, "cents", dice.below(100_000), "payer", dice.email(), "article", dice.article()));
    }
}
