package dev.millrace.records.json;

import dev.millrace.api.Bytes;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import dev.millrace.records.ByteSink;
import dev.millrace.records.RecordFormat;
import dev.millrace.records.json.JsonRecordSetWriter.Grouping;
import java.io.IOException;
import java.io.OutputStream;

/**
 * One FlowFile's or one batch of messages' JSON. A record is settled by giving it its final text, so all that is put off
 * is joining the texts, and a reader that takes the records over sees just what it would have parsed.
 */
final class JsonFormat implements RecordFormat.Deferrable {
    static final String MIME_TYPE = "application/json";

    /** Converted values take about so many times the room of their text. */
    private static final int CONVERTED_WEIGHT = 6;

    private final JsonRecordSetWriter.Settings settings;
    private final ValuePrinter values;
    private final ObjectPrinter objects;
    private int longestRecord;

    JsonFormat(JsonRecordSetWriter.Settings settings, Layout.Cache layouts, Schema schema) {
        this.settings = settings;
        values = new ValuePrinter(settings, layouts, !schema.origin().inferred());
        objects = values.printerOf(schema);
    }

    /** The length of the longest settled text. */
    int longestRecord() {
        return longestRecord;
    }

    @Override
    public String mimeType() {
        return MIME_TYPE;
    }

    @Override
    public JsonRecord settle(DataRecord record) {
        JsonRecord settled;
        if (record instanceof JsonRecord text && objects.isPrinted(text)) {
            settled = text;
        } else {
            values.clear();
            settled = objects.print(record);
            JsonRecord.detach(settled, values.made);
        }
        longestRecord = Math.max(longestRecord, settled.length);
        return settled;
    }

    @Override
    public long footprint(DataRecord settled) {
        var record = (JsonRecord) settled;
        return record.indexSize() + (long) record.length * (record.has(JsonRecord.CONVERTED) ? CONVERTED_WEIGHT : 1);
    }

    @Override
    public long printedSize(DataRecord settled) {
        return ((JsonRecord) settled).length + 1L;
    }

    @Override
    public byte[] source(DataRecord settled) {
        return ((JsonRecord) settled).bytes;
    }

    /** A record's text, in an array that nobody changes. */
    Bytes text(DataRecord record) {
        JsonRecord settled = settle(record);
        if (!settings.pretty()) return new Bytes(settled.bytes, settled.start, settled.length);
        var indented = new ByteSink(2 * settled.length);
        JsonText.indent(settled.scanner(values.scanner), 0, indented);
        return indented.bytes();
    }

    @Override
    public Printer open(OutputStream out) throws IOException {
        boolean array = settings.grouping() == Grouping.ARRAY;
        if (array) out.write('[');
        return new Printer() {
            private boolean any;

            @Override
            public void print(DataRecord record) throws IOException {
                Bytes text = text(record);
                if (any) out.write(array ? ',' : '\n');
                if (settings.pretty()) out.write(' ');
                text.writeTo(out);
                any = true;
            }

            @Override
            public void finish() throws IOException {
                if (settings.pretty()) out.write(' ');
                if (array) out.write(']');
            }
        };
    }
}
