package dev.millrace.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.records.avro.AvroSchemas;
import dev.millrace.rig.Race;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Beside parquet-java's writer and reader of Avro records, which are the ones that NiFi uses. */
class ParquetBench {
    private static final int ROWS = 300_000;
    private static final String AVRO = Conversions.avro("""
            {'name':'id','type':'long'},{'name':'customer','type':'string'},{'name':'country','type':['null','string']},
            {'name':'total','type':{'type':'bytes','logicalType':'decimal','precision':12,'scale':2}},
            {'name':'at','type':{'type':'long','logicalType':'timestamp-millis'}},
            {'name':'sizes','type':{'type':'array','items':'int'}}""");
    private static final List<String> COUNTRIES = List.of("DE", "FR", "US", "JP", "BR");

    @Test
    void writes() throws Exception {
        Race.run(
                "Parquet, write",
                ROWS,
                "records",
                watch -> inFlow(
                        watch,
                        Writes.class,
                        ServiceSpec.of("Format", "ParquetRecordSetWriter").with("Compression Type", "SNAPPY"),
                        Samples.flowFile()),
                watch -> watch.time(() -> assertThat(writeBare()).isNotEmpty()));
    }

    @Test
    void reads(@TempDir Path folder) throws Exception {
        byte[] bytes = writeBare();
        Path file = Files.write(folder.resolve("orders.parquet"), bytes);
        Race.run(
                "Parquet, read",
                ROWS,
                "records",
                watch -> inFlow(watch, Reads.class, ServiceSpec.of("Format", "ParquetReader"), Conversions.file(bytes)),
                watch -> watch.time(() -> {
                    int count = 0;
                    try (var reader = AvroParquetReader.<GenericRecord>builder(new LocalInputFile(file))
                            .build()) {
                        while (reader.read() != null) count++;
                    }
                    assertThat(count).isEqualTo(ROWS);
                }));
    }

    private static void inFlow(Race.Stopwatch watch, Class<?> step, ServiceSpec format, FlowFile input)
            throws Exception {
        Group root = Group.of(
                "Bench",
                format,
                Port.input("in"),
                ProcessorSpec.of("Step", step.getSimpleName()).with("Format", "Format"),
                Port.output("out"),
                Connection.of("in", "Step"),
                Connection.of("Step", "out", "success"));
        try (TestFlow flow = TestFlow.of(root).withComponents(step).start()) {
            watch.time(() -> flow.feed("in", input)
                    .await("the output", () -> !flow.at("out").isEmpty()));
            assertThat(flow.at("out").getFirst().attribute("record.count")).isEqualTo(Integer.toString(ROWS));
        }
    }

    private static byte[] writeBare() throws IOException {
        var schema = new org.apache.avro.Schema.Parser().parse(AVRO);
        var out = new ByteArrayOutputStream();
        try (var writer = AvroParquetWriter.<GenericRecord>builder(new StreamedFile(out))
                .withSchema(schema)
                .withDataModel(new GenericData())
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            for (int i = 0; i < ROWS; i++) {
                Object[] values = order(i);
                values[3] =
                        ByteBuffer.wrap(((BigDecimal) values[3]).unscaledValue().toByteArray());
                values[4] = ((Instant) values[4]).toEpochMilli();
                var record = new GenericData.Record(schema);
                for (int field = 0; field < values.length; field++) record.put(field, values[field]);
                writer.write(record);
            }
        }
        return out.toByteArray();
    }

    private static Object[] order(int i) {
        return new Object[] {
            (long) i,
            "customer-" + i % 5000,
            COUNTRIES.get(i % COUNTRIES.size()),
            BigDecimal.valueOf(i * 37L, 2),
            Instant.ofEpochMilli(1_700_000_000_000L + i),
            List.of(i % 50, i % 7)
        };
    }

    interface Job extends Processor {
        FlowFile run(FlowFile input, Contents room) throws IOException;

        @Override
        default Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        default void process(List<FlowFile> batch, Output out) throws IOException {
            for (FlowFile file : batch) out.send(Route.SUCCESS, run(file, out));
        }
    }

    public record Writes(Writes.Settings settings) implements Job {
        public record Settings(@Property("Format") RecordWriter writer) {}

        @Override
        public FlowFile run(FlowFile input, Contents room) throws IOException {
            Schema schema = AvroSchemas.parse(AVRO);
            RecordSink sink = settings.writer.open(input, schema, room);
            for (int i = 0; i < ROWS; i++) sink.write(DataRecord.of(schema, order(i)));
            return sink.finish(input);
        }
    }

    public record Reads(Reads.Settings settings) implements Job {
        public record Settings(@Property("Format") RecordReader reader) {}

        @Override
        public FlowFile run(FlowFile input, Contents room) throws IOException {
            int count = 0;
            try (RecordStream records = settings.reader.read(input)) {
                while (records.next() != null) count++;
            }
            return input.with("record.count", Integer.toString(count));
        }
    }
}
