package dev.millrace.stores.listing;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends one listing: a FlowFile for each entry, or one with a record for each. */
final class Sender {
    private static final Comparator<Listed> OLDEST_FIRST =
            Comparator.comparingLong(Listed::modified).thenComparing(Listed::key);

    private record Table(FlowFile file, RecordSink records) {}

    private final @Nullable RecordWriter writer;
    private final String place;
    private final Map<String, String> tableAttributes;
    private final Output out;
    private @Nullable Table table;
    private boolean any;

    Sender(@Nullable RecordWriter writer, String place, Map<String, String> tableAttributes, Output out) {
        this.writer = writer;
        this.place = place;
        this.tableAttributes = tableAttributes;
        this.out = out;
    }

    /** Sends the entries, and empties the list. */
    void drain(List<Listed> entries) throws IOException {
        entries.sort(OLDEST_FIRST);
        for (Listed entry : entries) {
            if (writer == null) send(entry.describe(out.create(Bytes.EMPTY)));
            else write(writer, entry.toRecord());
        }
        entries.clear();
    }

    /** Returns whether anything was sent. */
    boolean finish() throws IOException {
        if (table != null) send(table.records().finish(table.file()));
        return any;
    }

    private void write(RecordWriter format, DataRecord record) throws IOException {
        if (table == null) {
            FlowFile file = out.create(Bytes.EMPTY).with(tableAttributes);
            table = new Table(file, format.open(file, format.schema(file, record.schema()), out));
        }
        table.records().write(record);
    }

    private void send(FlowFile file) {
        out.received(file, place);
        out.send(Route.SUCCESS, file);
        any = true;
    }
}
