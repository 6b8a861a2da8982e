package dev.millrace.parquet;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Values;
import dev.millrace.processors.record.ConvertRecord;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs ConvertRecord to and from Parquet. */
final class Conversions {
    private Conversions() {}

    static ProcessorAssert converting(Class<? extends RecordReader> reader, String... writerProperties) {
        return assertThatProcessor(ConvertRecord.class)
                .withService("Record Reader", reader)
                .withService("Record Writer", ParquetRecordSetWriter.class, writerProperties);
    }

    /** JSON, written with single quotes, to Parquet. */
    static Outcome write(String json, String... writerProperties) {
        return converting(JsonTreeReader.class, writerProperties)
                .given(Samples.textFile(quoted(json)))
                .run();
    }

    static byte[] parquet(String json, String... writerProperties) {
        return written(write(json, writerProperties));
    }

    static byte[] written(Outcome outcome) {
        assertThat(outcome.at("failure").stream().map(Conversions::cause)).isEmpty();
        return Samples.bytes(outcome.only("success")).toArray();
    }

    /** The writer's properties for an Avro record with these fields, and any others. */
    static String[] schema(String fields, String... others) {
        var properties =
                new ArrayList<>(List.of("Schema Access Strategy", "schema-text-property", "Schema Text", avro(fields)));
        properties.addAll(List.of(others));
        return properties.toArray(new String[0]);
    }

    static String avro(String fields) {
        return quoted("{'type':'record','name':'sale','fields':[" + fields + "]}");
    }

    static Outcome read(byte[] parquet, String... readerProperties) {
        return assertThatProcessor(ConvertRecord.class)
                .withService("Record Reader", ParquetReader.class, readerProperties)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .given(file(parquet))
                .run();
    }

    /** The records as JSON, with single quotes and times in ISO 8601. */
    static String json(byte[] parquet) throws IOException {
        return Values.text(records(parquet)).replace('"', '\'');
    }

    static List<DataRecord> records(byte[] parquet) throws IOException {
        var records = new ArrayList<DataRecord>();
        try (RecordStream stream = new ParquetReader(new ParquetReader.Settings(false)).read(file(parquet))) {
            for (DataRecord next = stream.next(); next != null; next = stream.next()) records.add(next);
        }
        return records;
    }

    static String columns(byte[] parquet) throws IOException {
        return Footer.read(Content.of(parquet)).getFileMetaData().getSchema().toString();
    }

    static String cause(Outcome outcome) {
        return cause(outcome.only("failure"));
    }

    static FlowFile file(byte[] content) {
        return FlowFile.create(Content.of(content), 0);
    }

    static String quoted(String text) {
        return text.replace('\'', '"');
    }

    private static String cause(FlowFile failed) {
        return String.valueOf(failed.attribute("record.error.message"));
    }
}
