package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the values of one FlowFile's records into keys or message values. For one thread at a time. */
final class FieldPrinter {
    private final @Nullable RecordWriter writer;
    private final FlowFile file;
    private @Nullable Schema printerSchema;
    private RecordWriter.@Nullable MessagePrinter printer;

    /** @param writer for values that are records; only that of keys can be missing */
    FieldPrinter(@Nullable RecordWriter writer, FlowFile file) {
        this.writer = writer;
        this.file = file;
    }

    byte @Nullable [] bytes(@Nullable Object value) throws IOException {
        return switch (value) {
            case null -> null;
            case byte[] bytes -> bytes;
            case DataRecord record -> print(record, record.schema());
            // Text formats write bytes as a list of numbers.
            case List<?> numbers -> (byte[]) Values.convert(numbers, Type.Simple.BYTES);
            default -> Values.text(value).getBytes(UTF_8);
        };
    }

    byte[] print(DataRecord record, Schema schema) throws IOException {
        if (writer == null)
            throw new BadDataException("the key is a record. Set \"Record Key Writer\" to say how to write it.");
        if (printer == null || !schema.equals(printerSchema)) {
            printer = writer.messages(file, writer.schema(file, schema));
            printerSchema = schema;
        }
        return printer.print(record);
    }
}
