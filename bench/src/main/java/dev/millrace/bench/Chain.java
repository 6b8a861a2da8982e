package dev.millrace.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Thirty steps in a row, each of which sets a value: in records, or as an attribute of one FlowFile a line. */
record Chain(String name, int defaultRecords, boolean ofLines) implements Workload {
    static final Chain OF_RECORDS = new Chain("chain-of-records", 300_000, false);
    static final Chain OF_LINES = new Chain("chain-of-lines", 200_000, true);

    private static final int STEPS = 30;
    private static final int FIELDS = 5;

    @Override
    public String flow(Path flows) {
        var steps = new ArrayList<>(
                List.of("GetFile: {Input Directory: '#{input}', Batch Size: 1}\n    routes: {success: NEXT}"));
        if (ofLines)
            steps.add(
                    "SplitText: {Line Split Count: 1}\n    routes: {splits: NEXT}\n    terminate: [original, failure]");
        for (int i = 0; i < STEPS; i++) steps.add(ofLines ? attributeStep(i) : recordStep(i));
        if (ofLines) {
            steps.add("""
                    MergeContent: {Correlation Attribute Name: fragment.identifier, Delimiter Strategy: Text, Demarcator: "\\n", Maximum Number of Entries: 10000}
                        routes: {merged: NEXT}
                        terminate: [original, failure]""");
            steps.add("UpdateAttribute: {filename: '${uuid}'}\n    routes: {success: NEXT}");
        }
        steps.add("PutFile: {Directory: '#{output}'}\n    terminate: [success, failure]");
        var yaml = new StringBuilder("parameters: {input: in, output: out}\nsteps:\n");
        for (int i = 0; i < steps.size(); i++) {
            yaml.append("  Step %d:\n    %s\n".formatted(i, steps.get(i).replace("NEXT", "Step " + (i + 1))));
        }
        if (!ofLines) yaml.append("services:\n  Reader:\n    JsonTreeReader:\n  Writer:\n    JsonRecordSetWriter:\n");
        return yaml.toString();
    }

    @Override
    public Sample sample(Dice dice, int number) {
        var record = Dice.record("id", number, "email", dice.email(), "article", dice.article(), "price", dice.price());
        String input = Workload.json(record);
        for (int i = 0; i < STEPS && !ofLines; i++) record.put("mark" + i % FIELDS, "step " + i);
        return new Sample(input, "", record);
    }

    private static String attributeStep(int number) {
        return "UpdateAttribute: {mark%d: '${fragment.index:plus(%d)}'}\n    routes: {success: NEXT}"
                .formatted(number % FIELDS, number);
    }

    private static String recordStep(int number) {
        return "UpdateRecord: {Record Reader: Reader, Record Writer: Writer, /mark%d: step %d}\n    routes: {success: NEXT}\n    terminate: [failure]"
                .formatted(number % FIELDS, number);
    }
}
