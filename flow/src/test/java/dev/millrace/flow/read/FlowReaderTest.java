package dev.millrace.flow.read;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.Samples.errors;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.check.Guarantee;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.GroupPlan;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowReaderTest {
    private static final String SHOP = resource("/shop.json");

    static String resource(String name) {
        try (InputStream in = FlowReaderTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Flow read(String json) {
        return FlowReader.read("shop.json", json.getBytes(UTF_8));
    }

    @Test
    void readsAnExportThatCanBePlanned() {
        Review review = PLANNER.review(read(SHOP));

        assertThat(review.problems()).isEmpty();
        assertThat(review.planOrThrow().groups().getFirst().stateless())
                .isEqualTo(new GroupPlan.Stateless(Duration.ofSeconds(30), "read", List.of("write"), null));
    }

    @Test
    void keepsWhatOnlyPeopleAndClustersNeed() {
        Flow flow = read(SHOP);
        ProcessorSpec read = flow.root().all(ProcessorSpec.class).getFirst();
        Connection connection = flow.root().all(Connection.class).getFirst();

        assertThat(flow.root().header().comments()).isEqualTo("Takes orders.");
        assertThat(flow.root().variables()).isEqualTo(Map.of("region", "north"));
        assertThat(flow.root().all(Label.class)).extracting(Label::text).containsExactly("Café orders");
        assertThat(flow.externalServices()).isEqualTo(Map.of("77", "Shared"));
        assertThat(read.header())
                .isEqualTo(new Header(
                        "read",
                        "Read",
                        "",
                        new Position(10.5, -20),
                        Map.of("background-color", "#ffeecc"),
                        new Location("shop.json", 11)));
        assertThat(read.configuration().bundle().version()).isEqualTo("1.28.0");
        assertThat(read.options().changed())
                .isEqualTo(Map.of(
                        ProcessorSpec.RUN_SCHEDULE,
                        "1 sec",
                        ProcessorSpec.EXECUTION,
                        "PRIMARY",
                        ProcessorSpec.RUN_DURATION,
                        "25"));
        assertThat(connection.bends()).containsExactly(new Position(1, 2));
        assertThat(connection.options().text(Connection.BALANCING_ATTRIBUTE)).isEqualTo("customer");
        assertThat(flow.root()
                        .all(ServiceSpec.class)
                        .getFirst()
                        .configuration()
                        .properties()
                        .get("Password")
                        .sensitive())
                .isTrue();
    }

    @Test
    void givesProblemsInTheOrderOfTheirLines() {
        assertThat(errors(read(
                        SHOP.replace("\"Lossy\": null", "\"Lossy\": \"maybe\"").replace("\"1 sec\"", "\"soon\""))))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .startsWith("shop.json:11: Shop / Read (Consume), property \"Run Schedule\""),
                        second -> assertThat(second)
                                .startsWith("shop.json:18: Shop / Read (Consume), property \"Lossy\""));
    }

    @Test
    void refusesAGroupWhoseContentsStayedInARegistry() {
        String json = """
                {"flowContents": {"identifier": "a", "name": "A", "versionedFlowCoordinates": {"bucketId": "b", "flowId": "f", "version": 3}}}""";

        assertThat(errors(read(json)))
                .singleElement()
                .asString()
                .contains("its contents are in a flow registry, not in this file.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAFileWithAByteOrderMarkAndWindowsLineEnds(String charset) {
        byte[] saved = ("\uFEFF" + SHOP.replace("\n", "\r\n")).getBytes(Charset.forName(charset));

        assertThat(FlowReader.read("shop.json", saved)).isEqualTo(read(SHOP));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ` `                              | shop.json: the file is empty.
            <template/>                      | shop.json:1: this XML is not a NiFi template
            []                               | shop.json:1: this is not a flow definition, since it has no "flowContents".
            {"flowContents": {"name": "a     | shop.json:1: the file ends in the middle of its JSON
            {"flowContents": {},             | shop.json:1: the file ends in the middle of its JSON
            {"flowContents": [               | shop.json:1: the file ends in the middle of its JSON
            {"flowContents": {]}             | shop.json:1: this is not valid JSON at column 19: Unexpected close marker ']': expected '}'.
            {"a": 1, "a": 2}                 | shop.json:1: "a" is given twice.
            {} {}                            | shop.json:1: more follows the end of the flow.
            {"flowContents": {}}             | shop.json:1: "identifier" is missing here.
            {"flowContents": {"identifier": "a", "funnels": 3}} | shop.json:1: expected a list in "funnels", but found another value.
            """)
    void saysWhereAndWhyAFileIsUnreadable(String json, String message) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(UnreadableFlowException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void doesNotQuoteAValueThatLostItsQuotes() {
        assertThatThrownBy(() -> read("{\n\"value\": hunter2}"))
                .hasMessageStartingWith("shop.json:2: this is not valid JSON")
                .hasMessageNotContaining("hun");
    }

    @Test
    void refusesFilesPastItsLimits() {
        assertThatThrownBy(() -> read("[".repeat(100_000)))
                .hasMessage("shop.json:1: this is nested more than 200 deep, which is the limit.");
        assertThatThrownBy(() -> read("[" + "0,".repeat(TreeParser.MAX_VALUES) + "0]"))
                .hasMessageContaining("more than 2000000 values");
        assertThatThrownBy(() -> FlowReader.read("big.json", new byte[FlowReader.MAX_BYTES + 1]))
                .hasMessageContaining("larger than 64 MB");
    }

    @Test
    void readsAFileAndSaysWhenThereIsNone(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("shop.json"), SHOP);

        assertThat(FlowReader.read(file).root().header().location()).isEqualTo(new Location(file.toString(), 2));
        assertThatThrownBy(() -> FlowReader.read(folder.resolve("none.json")))
                .hasMessageEndingWith("none.json: there is no such file.");
        assertThatThrownBy(() -> FlowReader.read(folder))
                .hasMessageEndingWith("this is a folder. Name the flow's file.");
    }

    @Test
    void answersEveryDamagedFileWithAFlowOrAMessage() {
        List<String> tokens = Pattern.compile("\"[^\"]*\"|[\\w.-]+|[^\\w\"]")
                .matcher(SHOP)
                .results()
                .map(match -> match.group())
                .toList();
        var swaps = new ArrayList<>(
                tokens.stream().filter(token -> token.startsWith("\"")).toList());
        swaps.addAll(List.of(
                "null", "[]", "{}", "[null]", "-1", "1e999", "\"\"", "\"#{\"", "\"#{}\"", "\"${\"", "\"#{key}\""));
        var random = new Random(20);
        int read = 0;
        for (int round = 0; round < 6000; round++) {
            var mutated = new ArrayList<>(tokens);
            for (int i = random.nextInt(8); i >= 0; i--) {
                int at = random.nextInt(tokens.size());
                if (tokens.get(at).length() > 1) mutated.set(at, swaps.get(random.nextInt(swaps.size())));
            }
            byte[] bytes = String.join("", mutated).getBytes(UTF_8);
            if (round % 4 == 0) bytes[random.nextInt(round % 8 == 0 ? 4 : bytes.length)] = (byte) random.nextInt(256);
            if (round % 9 == 0) bytes = Arrays.copyOf(bytes, random.nextInt(bytes.length));
            try {
                Review review = PLANNER.review(FlowReader.read("shop.json", bytes));
                assertThat(review.problems().toString()).as("round %d", round).doesNotContain("Exception");
                if (review.plan() != null)
                    assertThat(Guarantee.of(review.plan())).hasSizeLessThanOrEqualTo(2);
                read++;
            } catch (UnreadableFlowException e) {
                assertThat(e)
                        .as("round %d", round)
                        .hasMessageStartingWith("shop.json")
                        .hasMessageNotContainingAny("Source:", "Feature");
            }
        }
        assertThat(read).isBetween(1000, 5500);
    }
}
