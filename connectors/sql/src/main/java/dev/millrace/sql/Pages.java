package dev.millrace.sql;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.LateValue;
import dev.millrace.api.Output;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Writes rows to FlowFiles of so many each, as they arrive. */
final class Pages {
    private static final int LOOK_AHEAD = 1000;
    private static final AttributeNames FRAGMENT =
            AttributeNames.of(Fragments.IDENTIFIER, Fragments.INDEX, Fragments.COUNT);

    record Page(FlowFile file, long rows) {}

    private final Rows rows;
    private final ResultFormat format;
    private final FlowFile attributes;
    private final long rowsEach;
    private final Deque<DataRecord> ahead = new ArrayDeque<>();
    private final Schema schema;
    private final FlowFileId identifier = FlowFileId.next();
    private final LateValue count = new LateValue();
    private boolean ended;
    private long index;

    /** @param rowsEach 0 for all in one, which is then no fragment */
    Pages(Rows rows, ResultFormat format, FlowFile attributes, long rowsEach) throws SQLException {
        this.rows = rows;
        this.format = format;
        this.attributes = attributes;
        this.rowsEach = rowsEach;
        fetch();
        Schema declared = rows.declared();
        while (!ended && ahead.size() < LOOK_AHEAD) fetch();
        this.schema = format.writer().schema(attributes, fitted(declared));
    }

    boolean hasRows() throws SQLException {
        if (ahead.isEmpty() && !ended) fetch();
        return !ahead.isEmpty();
    }

    /** Puts the next rows, which may be none, in a new FlowFile. */
    Page next(FlowFile blank, Output out) throws SQLException, IOException {
        RecordSink sink = format.writer().open(attributes, schema, out);
        while ((rowsEach == 0 || sink.count() < rowsEach) && hasRows()) sink.write(ahead.remove());
        FlowFile file = format.finish(sink, blank, out);
        if (rowsEach > 0) file = file.with(FRAGMENT, identifier, index++, count);
        if (!hasRows()) count.set(index);
        return new Page(file, sink.count());
    }

    private void fetch() throws SQLException {
        DataRecord row = rows.next();
        if (row == null) ended = true;
        else ahead.add(row);
    }

    /** Widens the columns' types for the first rows' values, which SQLite and decimals with no size leave open. */
    private Schema fitted(Schema declared) {
        Schema fitted = declared;
        Schema last = declared;
        for (DataRecord row : ahead) {
            if (row.schema().equals(declared) || row.schema().equals(last)) continue;
            last = row.schema();
            fitted = Types.merge(fitted, last);
        }
        return fitted;
    }
}
