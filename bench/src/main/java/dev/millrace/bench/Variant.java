package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A workload's records and flow, in other files or with other settings. */
record Variant(String name, Workload base, int defaultRecords, int recordsPerFile, boolean usesDefaults)
        implements Workload {
    /** Readers, writers and GetFile's batches are as NiFi has them by default, so schemas are inferred. */
    static Variant withDefaults(Workload base) {
        return new Variant(base.name() + "-inferred", base, base.defaultRecords() / 2, base.recordsPerFile(), true);
    }

    static Variant inFilesOf(int recordsPerFile, String name, Workload base, int records) {
        return new Variant(name, base, records, recordsPerFile, false);
    }

    @Override
    public String flow(Path flows) throws IOException {
        return base.flow(flows);
    }

    @Override
    public void adjust(JsonNode definition) {
        if (!usesDefaults) return;
        for (JsonNode component : definition.findParents("properties")) {
            var properties = (ObjectNode) component.get("properties");
            if (component.get("type").asString().matches(".*(Reader|Writer)")) properties.removeAll();
            else properties.remove("Batch Size");
        }
    }

    @Override
    public List<String> prepare(Dice dice, Path folder) throws IOException, SQLException {
        return base.prepare(dice, folder);
    }

    @Override
    public Sample sample(Dice dice, int number) {
        return base.sample(dice, number);
    }

    @Override
    public String fileName(int number) {
        return base.fileName(number);
    }

    @Override
    public List<String> header() {
        return base.header();
    }
}
