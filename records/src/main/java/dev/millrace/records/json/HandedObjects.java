package dev.millrace.records.json;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import dev.millrace.records.UnprintedRecords;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records that a JSON writer has not yet printed. Each has its text already, so none can differ from what is printed. */
final class HandedObjects extends JsonObjects {
    private final List<DataRecord> records;
    private final Content content;
    private final JsonScanner scanner = new JsonScanner();
    private int next;

    private HandedObjects(List<DataRecord> records, Content content) {
        this.records = records;
        this.content = content;
    }

    /** Null unless the content is unprinted JSON in which no string can be too long. */
    static @Nullable HandedObjects of(Content content, int maxStringLength) {
        if (!(content instanceof UnprintedRecords unprinted && unprinted.format() instanceof JsonFormat format))
            return null;
        List<DataRecord> records = unprinted.records();
        return records == null || format.longestRecord() > maxStringLength ? null : new HandedObjects(records, content);
    }

    @Override
    boolean advance(Reading reading) throws IOException {
        if (next == records.size()) return false;
        var record = (JsonRecord) records.get(next++);
        try {
            if (!reading.take(record)) reading.read(record.scanner(scanner), false);
        } catch (JsonScanner.Malformed e) {
            throw new BadDataException(place() + ": the record is beyond the limits on nesting or on numbers.", e);
        }
        return true;
    }

    /** Prints after all, so that the message is the same whether or not the records were handed over. */
    @Override
    String place() throws IOException {
        var printed = new StrictObjects(Integer.MAX_VALUE).open(content);
        var start = new int[1];
        Bytes bytes = content.bytes();
        for (int i = 0; i < next; i++) {
            printed.next((in, reused) -> {
                start[0] = in.position();
                in.skipValue();
            });
        }
        return JsonErrors.place(content, start[0] - (long) bytes.offset());
    }
}
