package dev.millrace.server.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Values;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.ServiceSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Comparator;

/** Turns the first records of CSV and Avro content into JSON, with the readers that flows use. JSON stays as it is. */
final class RecordExcerpts {
    private static final int MAX_BYTES = 4 << 20;
    private static final String AVRO_MAGIC = "Obj\u0001";
    private static final String SEPARATORS = ",;\t|";

    private final Planner planner;

    enum Kind {
        AVRO,
        JSON,
        CSV,
        /** Text or bytes that do not say what they are. They are read as CSV if records are asked for. */
        OTHER
    }

    RecordExcerpts(Planner planner) {
        this.planner = planner;
    }

    static Kind kindOf(Specimen specimen) throws IOException {
        String start = specimen.part(0, 1000).text();
        if (start.startsWith(AVRO_MAGIC)) return Kind.AVRO;
        if (start.matches("(?s)\\uFEFF?\\s*[{\\[].*")) return Kind.JSON;
        boolean csv = specimen.attribute(FlowFile.MIME_TYPE).matches("(?i)text/(csv|tab-separated-values).*")
                || specimen.attribute(FlowFile.FILENAME).matches("(?is).*\\.[ct]sv");
        return csv ? Kind.CSV : Kind.OTHER;
    }

    JsonViews.Excerpt of(Specimen specimen, Kind kind) throws IOException {
        Bytes head = specimen.part(0, MAX_BYTES);
        boolean cut = head.length() < specimen.size();
        return switch (kind) {
            case JSON -> new JsonViews.Excerpt(head, cut, null);
            case AVRO -> read(ServiceSpec.of("Viewer", "AvroReader"), head, cut);
            case CSV, OTHER -> read(csvReader(head), cut ? wholeLines(head) : head, cut);
        };
    }

    private JsonViews.Excerpt read(ServiceSpec reader, Bytes content, boolean cut) throws IOException {
        var json = new ByteArrayOutputStream();
        try (RecordStream records = ((RecordReader) planner.service(reader)).read(FlowFile.create(content, 0))) {
            int count = 0;
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                if (count++ == JsonViews.MAX_ROWS || json.size() > JsonViews.MAX_CHARACTERS) {
                    return new JsonViews.Excerpt(Bytes.of(json.toByteArray()), true, null);
                }
                json.write((Values.text(record) + "\n").getBytes(UTF_8));
            }
            return new JsonViews.Excerpt(Bytes.of(json.toByteArray()), cut, null);
        } catch (BadDataException e) {
            String problem = cut ? "Only the start of large content is read. " + e.getMessage() : e.getMessage();
            return new JsonViews.Excerpt(Bytes.of(json.toByteArray()), cut, problem);
        }
    }

    /** Every cell is shown as it is written, under the names in the first line. */
    private static ServiceSpec csvReader(Bytes head) {
        String names = head.slice(0, Math.min(head.length(), 4096))
                .text()
                .lines()
                .findFirst()
                .orElse("");
        int separator = SEPARATORS
                .chars()
                .boxed()
                .max(Comparator.comparingLong(
                        mark -> names.chars().filter(each -> each == mark).count()))
                .orElseThrow();
        return ServiceSpec.of("Viewer", "CSVReader")
                .with("Schema Access Strategy", "csv-header-derived")
                .with("Value Separator", Character.toString(separator))
                .with("Escape Character", "")
                .with("Trim Fields", "false");
    }

    private static Bytes wholeLines(Bytes head) {
        int length = head.length();
        while (length > 0 && head.array()[head.offset() + length - 1] != '\n') length--;
        return head.slice(0, length);
    }
}
