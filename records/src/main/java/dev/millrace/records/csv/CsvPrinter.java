package dev.millrace.records.csv;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.FieldPositions;
import dev.millrace.records.RecordFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.time.temporal.Temporal;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** Prints records as rows with Commons CSV, as NiFi does. A record that is refused leaves nothing behind. */
final class CsvPrinter implements RecordFormat.Printer {
    private static final int FLUSH_SIZE = 32 << 10;

    private final CSVFormat format;
    private final CSVFormat numberFormat;
    private final TimeFormats times;
    private final OutputStream out;
    private final CharsetEncoder encoder;
    private final StringBuilder row = new StringBuilder();
    private ByteBuffer encoded = ByteBuffer.allocate(256);
    private FieldPositions mapping;

    CsvPrinter(CSVFormat shared, Schema schema, TimeFormats times, Charset charset, OutputStream out) {
        // A format prints under a lock of its own, so each printer takes a copy.
        format = shared.builder().get();
        numberFormat = format.getQuoteMode() == QuoteMode.NON_NUMERIC ? withQuoting(QuoteMode.MINIMAL) : format;
        this.times = times;
        this.out = out;
        encoder = charset.newEncoder();
        mapping = FieldPositions.of(schema, schema);
    }

    void printHeader() throws IOException {
        List<Field> fields = mapping.target().fields();
        row.setLength(0);
        for (int i = 0; i < fields.size(); i++) format.print(fields.get(i).name(), row, i == 0);
        endRow();
    }

    @Override
    public void print(DataRecord record) throws IOException {
        if (!mapping.fit(record)) mapping = FieldPositions.of(record.schema(), mapping.target());
        List<Field> fields = mapping.target().fields();
        row.setLength(0);
        boolean allNull = true;
        for (int i = 0; i < fields.size(); i++) {
            Object value = mapping.value(record, i);
            allNull &= value == null;
            (value instanceof Number ? numberFormat : format)
                    .print(value == null ? null : text(value, fields.get(i)), row, i == 0);
        }
        // A row of bare separators is an empty row to a reader, and this one is a record.
        if (allNull && format.getNullString() == null && format.getQuoteMode() != QuoteMode.NONE) {
            row.insert(0, String.valueOf(format.getQuoteCharacter()).repeat(2));
        }
        endRow();
    }

    @Override
    public void finish() throws IOException {
        if (encoded.remaining() < Long.BYTES) grow();
        encoder.encode(CharBuffer.allocate(0), encoded, true);
        encoder.flush(encoded);
        flush();
    }

    private String text(Object value, Field field) {
        try {
            if (value instanceof byte[]) return Values.text(Values.convert(value, Type.Simple.STRING));
            boolean hasOtherFormat = value instanceof Temporal && times.of(field.type()) != null;
            return Values.text(hasOtherFormat ? Values.convert(value, field.type()) : value, times);
        } catch (MismatchException e) {
            throw e.inField(field.name());
        }
    }

    private void endRow() throws IOException {
        format.println(row);
        var chars = new char[row.length()];
        row.getChars(0, chars.length, chars, 0);
        CharBuffer text = CharBuffer.wrap(chars);
        int start = encoded.position();
        CoderResult result = encoder.encode(text, encoded, false);
        while (result.isOverflow()) {
            grow();
            result = encoder.encode(text, encoded, false);
        }
        if (result.isError()) {
            encoded.position(start);
            throw new MismatchException("holds U+%04X, which %s cannot write. Set \"Character Set\" to one that can."
                    .formatted(row.codePointAt(text.position()), encoder.charset()));
        }
        if (encoded.position() >= FLUSH_SIZE) flush();
    }

    private void grow() {
        encoded = ByteBuffer.allocate(encoded.capacity() * 2).put(encoded.flip());
    }

    private void flush() throws IOException {
        out.write(encoded.array(), 0, encoded.position());
        encoded.clear();
    }

    private CSVFormat withQuoting(QuoteMode mode) {
        return format.builder().setQuoteMode(mode).get();
    }
}
