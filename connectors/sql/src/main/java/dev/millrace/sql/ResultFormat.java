package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.records.avro.AvroRecordSetWriter;
import dev.millrace.records.avro.Codec;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * How the rows of a result become content.
 *
 * @param isAvroFile whether the step writes Avro files by itself, and so says nothing of records in attributes
 * @param normalizes whether names are made fit for Avro
 */
record ResultFormat(RecordWriter writer, boolean isAvroFile, boolean normalizes, Settings types) {
    private static final Schema NO_FIELDS = new Schema(List.of());
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[^A-Za-z0-9_]");

    /**
     * @param typed Whether decimals, dates, times and timestamps keep their types. If not, they become text.
     * @param defaultPrecision The number of digits of a decimal column that declares none. A longer value among the
     *     first 1,000 rows widens it.
     * @param defaultScale How many of those digits follow the point.
     */
    public record Settings(
            @Property(value = "Use Avro Logical Types", nifi23 = "dbf-user-logical-types") @Default("false")
            boolean typed,

            @Property(value = "Default Decimal Precision", nifi23 = "dbf-default-precision", min = 0) @Default("10")
            Expression<Integer> defaultPrecision,

            @Property(value = "Default Decimal Scale", nifi23 = "dbf-default-scale", min = 0) @Default("0")
            Expression<Integer> defaultScale) {}

    static ResultFormat avro(Codec codec, boolean normalizes, Settings types) {
        return new ResultFormat(AvroRecordSetWriter.ofFiles(codec), true, normalizes, types);
    }

    static ResultFormat records(RecordWriter writer, boolean normalizes, Settings types) {
        return new ResultFormat(writer, false, normalizes, types);
    }

    /**
     * Reads the first so many columns of a result.
     *
     * @param name of an Avro file's record type, if the result does not say what table it is from
     */
    RowReader reader(ResultSet result, int count, FlowFile file, String name) throws SQLException {
        int scale = types.defaultScale().evaluate(file);
        var decimal = Types.decimal(types.defaultPrecision().evaluate(file) - scale, scale);
        var reader = new RowReader(
                result, count, new RowReader.Options(decimal, typing(file), this::name, origin(result, name)));
        List<Field> fields = reader.schema().fields();
        for (int i = 0; i < fields.size(); i++) {
            if (reader.schema().indexOf(fields.get(i).name()) != i) {
                throw new BadDataException("The result has two columns called \"%s\". Give one another name with AS."
                        .formatted(fields.get(i).name()));
            }
        }
        return reader;
    }

    /** The FlowFile with what was written as its content. */
    FlowFile finish(RecordSink sink, FlowFile file, Output out) throws IOException {
        FlowFile written = sink.finish(file);
        if (isAvroFile) {
            return file.withContent(written.content()).with(FlowFile.MIME_TYPE, written.attribute(FlowFile.MIME_TYPE));
        }
        out.count("Records Written", sink.count());
        return written;
    }

    /** The FlowFile with no records and no fields as its content. */
    FlowFile empty(FlowFile file, String name, Output out) throws IOException {
        var none = new Schema(List.of(), isAvroFile ? named(name) : Schema.Origin.INFERRED);
        return finish(writer.open(file, writer.schema(file, none), out), file, out);
    }

    /** A writer that has a schema of its own converts the values itself. */
    private RowReader.Typing typing(FlowFile file) {
        if (types.typed() || !writer.schema(file, NO_FIELDS).fields().isEmpty()) return RowReader.Typing.KEPT;
        return isAvroFile ? RowReader.Typing.SQL_TEXT : RowReader.Typing.MILLIS_TEXT;
    }

    /** Inferred, since SQLite's types are no more than a guess, and no writer may change a value to fit one. */
    private Schema.Origin origin(ResultSet result, String name) throws SQLException {
        if (!isAvroFile) return Schema.Origin.INFERRED;
        String table = result.getMetaData().getColumnCount() == 0
                ? null
                : result.getMetaData().getTableName(1);
        return named(table == null || table.isBlank() ? name : table);
    }

    private Schema.Origin named(String name) {
        return new Schema.Origin(name(name), "any.data", null, null, true);
    }

    String name(String label) {
        if (!normalizes || label.isEmpty()) return label;
        return (Character.isDigit(label.charAt(0)) ? "_" : "")
                + NOT_IN_NAMES.matcher(label).replaceAll("_");
    }
}
