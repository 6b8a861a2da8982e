package dev.millrace.bench.components;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** What a FlowFile holds: made-up sales, which depend only on their numbers. */
enum Format {
    LOG,
    GZIP,
    ZIP,
    CSV,
    AVRO,
    XML,
    /** An object on each line. */
    JSON,
    ARRAY,
    /** One object, with an array in it. */
    OBJECT,
    /** The SQL that selects them from {@link Fixture#TABLE}. */
    QUERY;

    static final List<String> CITIES = List.of("Lyon", "Malmö", "Porto");

    private static final Schema SCHEMA = SchemaBuilder.record("sale")
            .fields()
            .requiredInt("id")
            .requiredString("name")
            .requiredString("city")
            .requiredDouble("amount")
            .requiredInt("qty")
            .requiredString("note")
            .endRecord();

    /** The values of a sale, in the order of its fields. */
    static List<Object> sale(int id) {
        int mixed = (id * 0x9E3779B1) >>> 8;
        return List.of(
                id,
                "customer-" + mixed,
                CITIES.get(mixed % CITIES.size()),
                mixed % 500 + 0.25,
                mixed % 10,
                "Paid by card at till " + mixed % 40 + " and taken away on the same day with receipt " + mixed);
    }

    /** May close the stream. */
    void write(int first, int count, OutputStream out) throws IOException {
        switch (this) {
            case LOG -> print("", Format::log, "\n", "\n", first, count, out);
            case CSV -> print("id,name,city,amount,qty,note\n", Format::csv, "\n", "\n", first, count, out);
            case JSON -> print("", Format::json, "\n", "\n", first, count, out);
            case ARRAY -> print("[", Format::json, ",", "]", first, count, out);
            case OBJECT -> print("{\"shop\":\"Mill\",\"sales\":[", Format::json, ",", "]}", first, count, out);
            case XML -> print("<sales>", Format::xml, "\n", "</sales>", first, count, out);
            case QUERY -> out.write(("SELECT * FROM sales WHERE id >= " + first + " LIMIT " + count).getBytes(UTF_8));
            case GZIP -> LOG.write(first, count, new GZIPOutputStream(out, 1 << 16));
            case ZIP -> {
                var zip = new ZipOutputStream(out);
                zip.putNextEntry(new ZipEntry("sales.log"));
                LOG.write(first, count, zip);
            }
            case AVRO -> avro(first, count, out);
        }
    }

    private static void print(
            String head,
            IntFunction<String> record,
            String between,
            String tail,
            int first,
            int count,
            OutputStream out)
            throws IOException {
        try (var text = new BufferedWriter(new OutputStreamWriter(out, UTF_8))) {
            text.write(head);
            for (int id = first; id < first + count; id++)
                text.append(id == first ? "" : between).append(record.apply(id));
            text.write(tail);
        }
    }

    private static void avro(int first, int count, OutputStream out) throws IOException {
        try (var file = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>()).create(SCHEMA, out)) {
            var record = new GenericData.Record(SCHEMA);
            for (int id = first; id < first + count; id++) {
                List<Object> values = sale(id);
                for (int i = 0; i < values.size(); i++) record.put(i, values.get(i));
                file.append(record);
            }
        }
    }

    private static String log(int id) {
        List<Object> sale = sale(id);
        String level = id % 10 == 0 ? "ERROR" : id % 10 == 7 ? "WARN" : "INFO";
        return Instant.ofEpochSecond(1_800_000_000L + id) + " " + level + " 10.1." + id % 200 + "." + id % 251 + " "
                + sale.get(1) + " " + sale.getLast();
    }

    private static String csv(int id) {
        return String.join(",", sale(id).stream().map(String::valueOf).toList());
    }

    private static String xml(int id) {
        List<Object> sale = sale(id);
        var text = new StringBuilder("<sale>");
        for (Schema.Field field : SCHEMA.getFields()) {
            text.append("<" + field.name() + ">" + sale.get(field.pos()) + "</" + field.name() + ">");
        }
        return text + "</sale>";
    }

    private static String json(int id) {
        List<Object> sale = sale(id);
        return "{\"id\":" + id + ",\"name\":\"" + sale.get(1) + "\",\"city\":\"" + sale.get(2) + "\",\"amount\":"
                + sale.get(3) + ",\"qty\":" + sale.get(4) + ",\"note\":\"" + sale.get(5) + "\"}";
    }
}
