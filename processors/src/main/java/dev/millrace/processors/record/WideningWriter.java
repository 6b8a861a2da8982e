package dev.millrace.processors.record;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes records whose schema is known only after the last of them.
 *
 * <p>A writer needs its schema before the first record, so this writes with what the first chunk showed. Only if a later
 * chunk changes the writer's schema does it go on to the end, to learn the rest, and have the work done again.
 */
final class WideningWriter {
    private static final int MOST_REMEMBERED = 256;
    /** Two are enough unless the records change in between. */
    private static final int MOST_PASSES = 4;

    /** Makes all the records, and gives them to the writer. */
    interface Pass {
        void run(WideningWriter writer) throws IOException;
    }

    private final RecordWriter writer;
    private final FlowFile file;
    private final Contents room;
    private final Set<Schema> absorbed = new HashSet<>();
    private final Map<Route, RecordSink> sinks = new LinkedHashMap<>();
    private @Nullable Schema widest;
    private @Nullable Schema writing;
    private boolean fits = true;

    private WideningWriter(RecordWriter writer, FlowFile file, Contents room, @Nullable Schema widest) {
        this.writer = writer;
        this.file = file;
        this.room = room;
        this.widest = widest;
    }

    /** The sinks of the routes that got records, not yet finished. */
    static Map<Route, RecordSink> run(RecordWriter writer, FlowFile file, Contents room, Pass pass) throws IOException {
        Schema widest = null;
        for (int i = 0; i < MOST_PASSES; i++) {
            var attempt = new WideningWriter(writer, file, room, widest);
            pass.run(attempt);
            if (attempt.fits) return attempt.sinks;
            widest = attempt.widest;
        }
        throw new BadDataException("the records have new fields each time that they are made, so no schema holds"
                + " them all. Give the Record Writer a schema of its own.");
    }

    /** As {@link #run}, for a pass that writes to one sink and ends with {@link #end}. */
    static RecordSink runOne(RecordWriter writer, FlowFile file, Contents room, Pass pass) throws IOException {
        return requireNonNull(run(writer, file, room, pass).get(Route.SUCCESS));
    }

    /** Makes room for the fields of a schema. The first one also gives the name. */
    void include(Schema schema) {
        if (absorbed.add(schema)) widest = widest == null ? schema : Types.merge(widest, schema);
    }

    void write(List<DataRecord> records) throws IOException {
        if (!makeRoom(records)) return;
        RecordSink sink = sink(Route.SUCCESS);
        for (DataRecord record : records) sink.write(record);
    }

    void write(List<DataRecord> records, IntFunction<Route> routeOfIndex) throws IOException {
        if (!makeRoom(records)) return;
        for (int i = 0; i < records.size(); i++) sink(routeOfIndex.apply(i)).write(records.get(i));
    }

    /** Opens the sink with this schema if there were no records. */
    void end(Schema ofNoRecords) throws IOException {
        if (writing != null) return;
        writing = writer.schema(file, ofNoRecords);
        sink(Route.SUCCESS);
    }

    /** Whether the records are to be written. */
    private boolean makeRoom(List<DataRecord> records) {
        if (records.isEmpty()) return false;
        if (absorbed.size() > MOST_REMEMBERED) absorbed.clear();
        Schema before = widest;
        Schema previous = null;
        for (DataRecord record : records) {
            if (!record.schema().equals(previous)) include(record.schema());
            previous = record.schema();
        }
        Schema wider = requireNonNull(widest);
        if (writing == null) writing = writer.schema(file, wider);
        else if (!wider.equals(before)) fits &= writing.equals(writer.schema(file, wider));
        return fits;
    }

    private RecordSink sink(Route route) throws IOException {
        RecordSink sink = sinks.get(route);
        if (sink == null) {
            sink = writer.open(file, requireNonNull(writing), room);
            sinks.put(route, sink);
        }
        return sink;
    }
}
