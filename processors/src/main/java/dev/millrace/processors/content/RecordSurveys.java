package dev.millrace.processors.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.records.avro.AvroSchemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds out what binning must know of a FlowFile's records. Any thread may use it. */
final class RecordSurveys {
    private static final Schema NO_FIELDS = new Schema(List.of());
    private static final Set<Type> NUMBERS =
            Set.of(Type.Simple.INT, Type.Simple.LONG, Type.Simple.BIGINT, Type.Simple.DOUBLE);

    /**
     * @param likeness the same for records that may share a bin
     * @param fault why the records cannot be read, if so
     */
    record Survey(
            FlowFileId of,
            Schema schema,
            String likeness,
            long count,
            @Nullable BadDataException fault) {}

    private final RecordReader reader;
    /** Several questions are asked about one FlowFile in a row, and the next mostly has the same schema. */
    private volatile @Nullable Survey last;

    private volatile WeakReference<@Nullable FlowFile> lastFile = new WeakReference<>(null);

    RecordSurveys(RecordReader reader) {
        this.reader = reader;
    }

    Survey of(FlowFile file) {
        Survey known = last;
        if (known != null && known.of().equals(file.id()) && lastFile.refersTo(file)) return known;
        Survey survey = read(file, known);
        last = survey;
        lastFile = new WeakReference<>(file);
        return survey;
    }

    private Survey read(FlowFile file, @Nullable Survey previous) {
        try (RecordStream records = reader.read(file)) {
            long count = 0;
            while (records.next() != null) count++;
            Schema schema = records.schema();
            boolean same = previous != null
                    && previous.schema().equals(schema)
                    && previous.schema().origin().equals(schema.origin());
            return new Survey(
                    file.id(), schema, same ? requireNonNull(previous).likeness() : likeness(schema), count, null);
        } catch (BadDataException e) {
            return new Survey(file.id(), NO_FIELDS, "", 0, e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String likeness(Schema schema) {
        return schema.origin().inferred() ? shape(schema) : AvroSchemas.print(schema);
    }

    /** An inferred type without what differs by chance: the sizes of numbers, and the order of fields. */
    private static String shape(Type type) {
        return switch (type) {
            case Schema schema ->
                schema.fields().stream()
                        .map(field -> field.name() + ":" + shape(field.type()))
                        .sorted()
                        .collect(Collectors.joining(",", "{", "}"));
            case Type.ListOf list -> "[" + shape(list.element()) + "]";
            case Type.OneOf choice ->
                choice.options().stream().map(RecordSurveys::shape).distinct().collect(Collectors.joining("|"));
            default -> type instanceof Type.Decimal || NUMBERS.contains(type) ? "number" : type.toString();
        };
    }
}
