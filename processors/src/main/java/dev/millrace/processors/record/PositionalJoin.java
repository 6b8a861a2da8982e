package dev.millrace.processors.record;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.expression.path.RecordEditor;
import java.io.IOException;
import java.util.List;

/** Joins the records that stand at the same position in two FlowFiles. */
final class PositionalJoin {
    static final List<String> SIDES = List.of("original", "enrichment");

    private final JoinEnrichment.Settings settings;
    private final RecordEditor editor = new RecordEditor();

    PositionalJoin(JoinEnrichment.Settings settings) {
        this.settings = settings;
    }

    /** @param both has the attributes of both */
    RecordSink join(FlowFile original, FlowFile enrichment, FlowFile both, Contents room) throws IOException {
        if (settings.strategy() == JoinEnrichment.Strategy.WRAPPER) return wrap(original, enrichment, both, room);
        RecordPath path = settings.insertionPath().evaluate(both);
        return WideningWriter.runOne(settings.writer(), both, room, writer -> {
            try (var chunks = new Chunks(settings.originalReader(), original);
                    RecordStream additions = settings.enrichmentReader().read(enrichment)) {
                writer.include(chunks.schema());
                boolean more = true;
                for (List<DataRecord> records = chunks.next(); !records.isEmpty(); records = chunks.next()) {
                    for (int i = 0; more && i < records.size(); i++) {
                        DataRecord fields = additions.next();
                        if (fields == null) more = false;
                        else records.set(i, insert(records.get(i), path, fields));
                    }
                    writer.write(records);
                }
                writer.end(chunks.schema());
            }
        });
    }

    private DataRecord insert(DataRecord record, RecordPath path, DataRecord fields) {
        return path.update(
                record,
                match -> match.value() instanceof DataRecord holder
                        ? editor.setAll(holder, fields)
                        : RecordPath.UNCHANGED);
    }

    private RecordSink wrap(FlowFile original, FlowFile enrichment, FlowFile both, Contents room) throws IOException {
        try (RecordStream lefts = settings.originalReader().read(original);
                RecordStream rights = settings.enrichmentReader().read(enrichment)) {
            var wrapper = new Schema(
                    List.of(
                            Field.optional(SIDES.getFirst(), lefts.schema()),
                            Field.optional(SIDES.getLast(), rights.schema())),
                    Schema.Origin.INFERRED);
            RecordSink sink = settings.writer().open(both, settings.writer().schema(both, wrapper), room);
            DataRecord left = lefts.next();
            DataRecord right = rights.next();
            while (left != null || right != null) {
                sink.write(DataRecord.of(wrapper, left, right));
                if (left != null) left = lefts.next();
                if (right != null) right = rights.next();
            }
            return sink;
        }
    }
}
