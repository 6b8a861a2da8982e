package dev.millrace.records.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.api.Content;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Values;
import dev.millrace.expression.RecentResults;
import dev.millrace.records.ByteSink;
import dev.millrace.records.json.JsonText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints Avro data as JSON, without making records of it. Dates and times stay the numbers that Avro stores. */
public final class AvroToJson {
    private static final int FLUSH_SIZE = 64 << 10;

    private final Function<String, ParsedSchema> schemas = new RecentResults<>(ParsedSchema::ofData);
    private final @Nullable ParsedSchema given;
    private final boolean asArray;
    private final boolean wrapsOne;

    /**
     * @param schema of bare data; null if all content holds its own
     * @param asArray whether several records make an array, as opposed to lines
     * @param wrapsOne whether one record makes an array too
     */
    public AvroToJson(@Nullable Schema schema, boolean asArray, boolean wrapsOne) {
        this.given = schema == null ? null : ParsedSchema.ofData(AvroSchemas.print(schema));
        this.asArray = asArray;
        this.wrapsOne = wrapsOne;
    }

    public void convert(Content avro, OutputStream target) throws IOException {
        var out = new ByteSink(256);
        try (var data = new AvroData(avro, given == null ? null : given.text())) {
            AvroType root = schemas.apply(data.schemaText()).root();
            AvroData.Reading printing = in -> print(root, in, out);
            out.write('[');
            if (data.hasNext()) data.read(printing);
            else JsonText.ascii("{}", out);

            boolean bracketed = asArray && (wrapsOne || data.hasNext());
            int from = bracketed ? 0 : 1;
            while (data.hasNext()) {
                if (out.size() > FLUSH_SIZE) {
                    target.write(out.array(), from, out.size() - from);
                    out.truncate(0);
                    from = 0;
                }
                out.write(asArray ? ',' : '\n');
                data.read(printing);
            }
            if (bracketed) out.write(']');
            target.write(out.array(), from, out.size() - from);
        }
    }

    private static void print(AvroType type, AvroInput in, ByteSink out) throws IOException {
        switch (type) {
            case AvroType.Primitive primitive -> print(primitive.scalar(), in, out);
            case AvroType.Union union ->
                print(union.branches().get(in.readChoice(union.branches().size(), "union branch")), in, out);
            case AvroType.Struct record -> {
                in.enter();
                out.write('{');
                for (int i = 0; i < record.members.size(); i++) {
                    if (i > 0) separate(',', out);
                    JsonText.quote(record.members.get(i).name(), out);
                    separate(':', out);
                    print(record.members.get(i).type(), in, out);
                }
                out.write('}');
                in.leave();
            }
            case AvroType.ArrayOf array -> printItems(array.items(), false, in, out);
            case AvroType.MapOf map -> printItems(map.values(), true, in, out);
            case AvroType.Symbols choice ->
                JsonText.quote(
                        choice.symbols().get(in.readChoice(choice.symbols().size(), "symbol")), out);
            case AvroType.Fixed fixed -> JsonText.ascii(Arrays.toString(in.readFixed(fixed.size())), out);
            case AvroType.Decimal decimal -> {
                AvroType.Fixed fixed = decimal.fixed();
                byte[] digits = fixed == null ? in.readBytes() : in.readFixed(fixed.size());
                JsonText.ascii(Values.text(LogicalValues.decimal(decimal.type(), digits)), out);
            }
        }
    }

    private static void print(AvroType.Scalar type, AvroInput in, ByteSink out) throws IOException {
        switch (type) {
            case NULL -> JsonText.ascii("null", out);
            case BOOLEAN -> JsonText.ascii(Boolean.toString(in.readBoolean()), out);
            case FLOAT -> printFraction(in.readFloat(), out);
            case DOUBLE -> printFraction(in.readDouble(), out);
            case STRING, UUID -> JsonText.quote(in.readString(), out);
            case BYTES -> JsonText.quote(new String(in.readBytes(), ISO_8859_1), out);
            default -> JsonText.ascii(Long.toString(in.readLong()), out);
        }
    }

    private static void printFraction(Number number, ByteSink out) {
        if (Double.isFinite(number.doubleValue())) JsonText.ascii(number.toString(), out);
        else JsonText.quote(number.toString(), out);
    }

    private static void printItems(AvroType item, boolean keyed, AvroInput in, ByteSink out) throws IOException {
        out.write(keyed ? '{' : '[');
        int start = out.size();
        for (long count = in.readCount(); count > 0; count = in.readCount()) {
            for (long i = 0; i < count; i++) {
                if (out.size() > start) separate(',', out);
                if (keyed) {
                    JsonText.quote(in.readString(), out);
                    separate(':', out);
                }
                print(item, in, out);
            }
        }
        out.write(keyed ? '}' : ']');
    }

    private static void separate(char mark, ByteSink out) {
        out.write(mark);
        out.write(' ');
    }
}
