package dev.millrace.processors.record;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes one FlowFile through an enrichment, a chunk at a time.
 *
 * <p>A writer needs its schema before the first record, and what the lookups add is known only after the last. So the
 * job writes with what the first chunk showed. Only if a later chunk changes the writer's schema does it read on to the
 * end, to learn the rest, and start again.
 */
final class LookupJob {
    private static final int MOST_REMEMBERED = 256;
    /** Two are enough unless the service's data changes in between. */
    private static final int MOST_PASSES = 4;

    private final LookupRecord.Settings settings;
    private final Enrichment enrichment;
    private final FlowFile file;
    private final Contents room;
    private final Set<Schema> absorbed = new HashSet<>();
    private final Map<Route, RecordSink> sinks = new LinkedHashMap<>();
    private @Nullable Schema widest;

    LookupJob(LookupRecord.Settings settings, Enrichment enrichment, FlowFile file, Contents room) {
        this.settings = settings;
        this.enrichment = enrichment;
        this.file = file;
        this.room = room;
    }

    /** The sinks of the routes that got records, not yet finished. */
    Map<Route, RecordSink> run() throws IOException {
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            if (writeAll()) return sinks;
            sinks.clear();
        }
        throw new BadDataException("the lookup service gives new fields each time that it is asked, so no schema holds"
                + " them all. Give the Record Writer a schema of its own.");
    }

    /** False if the records outgrew the schema that writing began with. */
    private boolean writeAll() throws IOException {
        try (var chunks = new Chunks(settings.reader(), file)) {
            Schema schema = widest == null ? chunks.schema() : widest;
            Schema writing = null;
            boolean fits = true;
            for (List<DataRecord> records = chunks.next(); !records.isEmpty(); records = chunks.next()) {
                BitSet unmatched = enrichment.enrich(records);
                Schema wider = widen(schema, records);
                if (writing == null) writing = settings.writer().schema(file, wider);
                else if (!wider.equals(schema))
                    fits &= writing.equals(settings.writer().schema(file, wider));
                schema = wider;
                if (fits) write(records, unmatched, writing);
            }
            widest = schema;
            return fits;
        }
    }

    private Schema widen(Schema schema, List<DataRecord> records) {
        if (absorbed.size() > MOST_REMEMBERED) absorbed.clear();
        Schema wider = schema;
        for (DataRecord record : records) {
            if (absorbed.add(record.schema())) wider = Types.merge(wider, record.schema());
        }
        return wider;
    }

    private void write(List<DataRecord> records, BitSet unmatched, Schema schema) throws IOException {
        boolean byMatch = settings.routing() == LookupRecord.Routing.BY_MATCH;
        if (byMatch) {
            for (int i = 0; i < records.size(); i++) {
                sink(unmatched.get(i) ? Route.UNMATCHED : Route.MATCHED, schema).write(records.get(i));
            }
        } else {
            RecordSink sink = sink(Route.SUCCESS, schema);
            for (DataRecord record : records) sink.write(record);
        }
    }

    private RecordSink sink(Route route, Schema schema) throws IOException {
        RecordSink sink = sinks.get(route);
        if (sink == null) {
            sink = settings.writer().open(file, schema, room);
            sinks.put(route, sink);
        }
        return sink;
    }
}
