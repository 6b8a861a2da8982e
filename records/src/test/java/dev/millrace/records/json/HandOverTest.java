package dev.millrace.records.json;

import static dev.millrace.records.json.Rewrite.schema;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.UnprintedRecords;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Records that go from a writer to the next reader unprinted must give what printing and parsing would. */
class HandOverTest {
    private static final String FIELDS = """
            {'name':'a','type':['null','string']},
            {'name':'b','type':['null','boolean','long','double','string'],'aliases':['a_longer_key']},
            {'name':'c','type':'string','default':'none'}""";
    private static final String NESTED =
            FIELDS + ",{'name':'r','type':['null',{'type':'record','name':'inner','fields':[" + FIELDS + "]}]}";
    private static final String WIDER = "{'name':'n','type':['null','int']}," + NESTED;
    private static final List<Object> CHANGES = Arrays.asList(
            null, "text", "", 5, 2.5, 1e30, new BigDecimal("1.50"), true, LocalDate.of(2024, 1, 31), List.of(1, "a"));

    @Test
    void givesTheSameBytesAsPrintingAtEveryStep() throws IOException {
        var random = new Random(5);
        List<Rewrite> steps =
                Stream.generate(() -> step(new RandomJson(random))).limit(40).toList();
        int failed = 0;
        for (int round = 0; round < 4000; round++) {
            var json = new RandomJson(random);
            String input = Stream.generate(() -> json.object(2)
                            .replaceFirst("\\{", "{\"r\":" + json.object(1) + ",")
                            .replaceAll(",\\s*}$", "}"))
                    .limit(1 + random.nextInt(3))
                    .collect(Collectors.joining("\n"));
            Rewrite first = json.any(steps);
            List<Rewrite> chain = List.of(first, random.nextBoolean() ? first : json.any(steps), json.any(steps));
            String handed = run(chain, input, round, Long.MAX_VALUE);
            assertThat(handed).as("round %d: %s", round, input).isEqualTo(run(chain, input, round, 0));
            if (handed.startsWith("failed")) failed++;
        }
        assertThat(failed).isBetween(100, 2500);
    }

    @Test
    void takesRecordsOverWithoutPrintingEvenUnderAWiderSchema() throws IOException {
        Rewrite widen = Rewrite.of(schema(FIELDS), schema(WIDER));
        FlowFile file =
                widen.rewrite(textFile("{\"a\":\"x\"}"), record -> record.with(2, "changed"), new Room(1 << 20));
        for (List<String> reader : List.of(schema(WIDER), schema(FIELDS), List.<String>of())) {
            try (RecordStream records =
                    Rewrite.of(reader, List.of()).settings().reader().read(file)) {
                assertThat(records.next().get("c")).isEqualTo("changed");
            }
        }
        var content = (UnprintedRecords) file.content();
        assertThat(content.estimatedSize()).isPositive();
        assertThat(content.records()).hasSize(1);
        assertThat(content.bytes().text())
                .isEqualTo("[{\"n\":null,\"a\":\"x\",\"b\":null,\"c\":\"changed\",\"r\":null}]");
        assertThat(content.records()).isNull();
    }

    @Test
    void aFewRecordsDoNotKeepALargeSourceAlive() throws IOException {
        Content content = Rewrite.of(List.of(), List.of())
                .rewrite(Content.of("{}" + " ".repeat(1 << 20)))
                .content();
        assertThat(content).isInstanceOf(Bytes.class);
    }

    private static Rewrite step(RandomJson choices) {
        List<List<String>> schemas = List.of(List.of(), List.of(), schema(NESTED), schema(NESTED), schema(WIDER));
        var reader = new ArrayList<>(choices.any(schemas));
        var writer = new ArrayList<>(choices.any(schemas));
        if (choices.any(List.of(true, false, false))) reader.addAll(List.of("Date Format", "MM/dd/yyyy"));
        writer.addAll(choices.any(List.of(
                List.of("Output Grouping", "output-oneline"),
                List.of("Suppress Null Values", "always-suppress"),
                List.of("Suppress Null Values", "suppress-missing"),
                List.of("Allow Scientific Notation", "true"),
                List.of("Pretty Print JSON", "true"),
                List.of("Date Format", "yyyy-MM-dd"),
                List.of("Serialized JSON Input Handling", "DISABLED"))));
        return Rewrite.of(reader, writer);
    }

    /** With no room, each step prints. */
    private static String run(List<Rewrite> chain, String input, long seed, long room) throws IOException {
        var random = new Random(seed);
        var seen = new StringBuilder();
        FlowFile file = textFile(input);
        try {
            for (Rewrite step : chain) {
                file = step.rewrite(
                        file,
                        record -> {
                            seen.append(record.schema()).append(Values.text(record));
                            return change(record, random);
                        },
                        new Room(room));
            }
            return file.content().bytes().text() + seen;
        } catch (BadDataException e) {
            return "failed: " + e.getMessage() + seen;
        }
    }

    private static DataRecord change(DataRecord record, Random random) {
        int size = record.schema().fields().size();
        if (size == 0 || random.nextInt(3) > 0) return record;
        int index = random.nextInt(size);
        Object value = record.get(index) instanceof DataRecord nested
                ? change(nested, random)
                : CHANGES.get(random.nextInt(CHANGES.size()));
        if (random.nextInt(4) > 0 || record.schema().indexOf("n") >= 0)
            return change(record.with(index, value), random);
        return record.with(
                record.schema().with(Field.optional("n", Type.Simple.INT)), new int[] {size}, new Object[] {1});
    }
}
