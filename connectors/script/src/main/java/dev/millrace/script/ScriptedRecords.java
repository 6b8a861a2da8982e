package dev.millrace.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes records whose fields are not known beforehand. It holds them back while there is room, so that the schema has
 * the fields of them all; NiFi takes the first record's, and leaves out the rest.
 */
final class ScriptedRecords {
    private static final int BYTES_PER_FIELD = 64;
    private static final int RESERVED_AT_ONCE = 256;
    private static final int MOST_HELD = 100_000;

    private final RecordWriter writer;
    private final FlowFile file;
    private final Contents room;
    private final List<DataRecord> held = new ArrayList<>();
    private Schema schema;
    private @Nullable RecordSink sink;

    ScriptedRecords(RecordWriter writer, FlowFile file, Schema ofInput, Contents room) {
        this.writer = writer;
        this.file = file;
        this.schema = ofInput;
        this.room = room;
    }

    void add(DataRecord record) throws IOException {
        if (sink != null) {
            requireKnownFields(record);
            sink.write(record);
            return;
        }
        if (held.isEmpty()) schema = record.schema();
        else if (!record.schema().equals(held.getLast().schema())) schema = Types.merge(schema, record.schema());
        held.add(record);
        if (held.size() % RESERVED_AT_ONCE != 0) return;
        if (held.size() > MOST_HELD
                || !room.reserve((long) RESERVED_AT_ONCE
                        * BYTES_PER_FIELD
                        * schema.fields().size())) open();
    }

    FlowFile finish() throws IOException {
        return (sink != null ? sink : open()).finish(file);
    }

    private RecordSink open() throws IOException {
        RecordSink opened = writer.open(file, writer.schema(file, schema), room);
        sink = opened;
        for (DataRecord record : held) opened.write(record);
        held.clear();
        return opened;
    }

    private void requireKnownFields(DataRecord record) {
        for (Field field : record.schema().fields()) {
            if (schema.indexOf(field.name()) >= 0
                    || writer.schema(file, record.schema()).equals(writer.schema(file, schema))) continue;
            throw new BadDataException(
                    "The script adds the field \"" + field.name() + "\" only after "
                            + requireNonNull(sink).count()
                            + " records, too late for the writer. Set it in every record, to null if need be, or give the writer a schema.");
        }
    }
}
