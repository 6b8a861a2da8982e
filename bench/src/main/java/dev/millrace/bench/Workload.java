package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The data of one benchmark, whose flow is {@code flows/NAME.yaml}. */
interface Workload {
    /**
     * @param input a line of an input file, or a message
     * @param folder where the output belongs; null if the record is filtered out
     */
    record Sample(String input, @Nullable String folder, Map<String, @Nullable Object> output) {}

    String name();

    int defaultRecords();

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
