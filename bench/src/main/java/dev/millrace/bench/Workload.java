package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The data of one benchmark, and its flow. */
interface Workload {
    /**
     * @param input a line of an input file, or a message
     * @param folder where the output belongs; null if the record is filtered out
     */
    record Sample(String input, @Nullable String folder, Map<String, @Nullable Object> output) {}

    String name();

    int defaultRecords();

    default int recordsPerFile() {
        return 10_000;
    }

    /** Its flow, in YAML. */
    default String flow(Path flows) throws IOException {
        return Files.readString(flows.resolve(name() + ".yaml"));
    }

    /** Changes the flow once it is a NiFi flow definition. */
    default void adjust(JsonNode definition) {}

    /** Writes any lookup data into the folder, and returns the flow's parameters that name it. */
    default List<String> prepare(Dice dice, Path folder) throws IOException, SQLException {
        return List.of();
    }

    Sample sample(Dice dice, int number);

    default String fileName(int number) {
        return name() + "-" + Dice.padded(number, 5) + ".jsonl";
    }

    /** The first line of each file, if it has one. */
    default List<String> header() {
        return List.of();
    }

    static String json(Map<String, @Nullable Object> record) {
        return JsonMapper.shared().writeValueAsString(record);
    }
}
