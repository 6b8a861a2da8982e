package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import tools.jackson.databind.json.JsonMapper;

/** A workload from files to files. */
final class FileTrack implements Track {
    private final List<Path> inputs = new ArrayList<>();
    private final Tally expected = new Tally();
    private final List<String> parameters;

    FileTrack(Workload workload, Dice dice, int records, Path folder, List<String> parameters) throws IOException {
        this.parameters = parameters;
        int perFile = Math.min(workload.recordsPerFile(), records);
        for (int first = 0; first < records; first += perFile) {
            Path file = folder.resolve(workload.fileName(inputs.size()));
            try (OutputStream plain = Files.newOutputStream(file);
                    var out = new BufferedWriter(new OutputStreamWriter(
                            isGzip(file) ? new GZIPOutputStream(plain, 1 << 16) : plain, UTF_8))) {
                for (String line : workload.header()) out.write(line + "\n");
                for (int number = first; number < Math.min(records, first + perFile); number++) {
                    Workload.Sample sample = workload.sample(dice, number);
                    out.write(sample.input() + "\n");
                    if (sample.folder() != null) expected.add(sample.folder(), sample.output());
                }
            }
            inputs.add(file);
        }
    }

    @Override
    public Duration time(Contender engine, Path flow, Path folder) throws IOException, InterruptedException {
        List<String> all = stage(folder);
        long start = System.nanoTime();
        int status = engine.start(flow, all, folder).waitFor();
        Duration took = Duration.ofNanos(System.nanoTime() - start);
        if (status != 0) throw engine.failure("ended with status " + status, folder);
        check(folder, engine.name());
        return took.minus(engine.allowance());
    }

    /** Puts the input into the folder's {@code in}, and returns the flow's parameters. */
    List<String> stage(Path folder) throws IOException, InterruptedException {
        Path in = Files.createDirectory(folder.resolve("in"));
        Path out = Files.createDirectory(folder.resolve("out"));
        // Links, since the flow deletes what it reads.
        for (Path file : inputs) Files.createLink(in.resolve(file.getFileName()), file);
        // Or an engine that syncs would wait for what was written before it.
        new ProcessBuilder("sync").start().waitFor();
        var all = new ArrayList<>(List.of("input=" + in, "output=" + out));
        all.addAll(parameters);
        return all;
    }

    /** Throws if the output in a staged folder is wrong. */
    void check(Path folder, String engine) throws IOException {
        expected.require(read(folder.resolve("out")), engine);
    }

    private static Tally read(Path out) throws IOException {
        var found = new Tally();
        try (Stream<Path> files = Files.walk(out)) {
            files.filter(Files::isRegularFile).toList().parallelStream().forEach(file -> {
                String folder = out.relativize(requireNonNull(file.getParent())).toString();
                read(file, record -> found.add(folder, record));
            });
        }
        return found;
    }

    private static void read(Path file, Consumer<Map<?, ?>> records) {
        try (InputStream plain = new BufferedInputStream(Files.newInputStream(file));
                InputStream in = isGzip(file) ? new GZIPInputStream(plain) : plain) {
            if (!file.toString().endsWith(".avro")) {
                JsonMapper.shared()
                        .readerFor(Map.class)
                        .<Map<?, ?>>readValues(in)
                        .forEachRemaining(records);
                return;
            }
            for (GenericRecord record : new DataFileStream<>(in, new GenericDatumReader<GenericRecord>())) {
                var fields = new HashMap<String, Object>();
                record.getSchema().getFields().forEach(field -> fields.put(field.name(), record.get(field.pos())));
                records.accept(fields);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isGzip(Path file) {
        return file.toString().endsWith(".gz");
    }
}
