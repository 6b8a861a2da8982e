package dev.millrace.flow.read;

import static dev.millrace.flow.Samples.PLANNER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.nifi.NifiWriter;
import dev.millrace.flow.nifi.Placeholders;
import dev.millrace.flow.schedule.QuartzCron;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NifiImportTest {
    private static final String TEMPLATE = FlowReaderTest.resource("/template.xml");
    private static final String GROUP = "{\"identifier\": \"top\", \"name\": \"Top\"}";
    private static final String WHOLE_NIFI = """
            {"parameterContexts": [{"name": "Prod", "parameters": [{"name": "key", "sensitive": true, "value": "enc{0a}"}]}],
             "reportingTasks": [{"name": "Disk watch"}],
             "rootGroup": {"identifier": "top", "name": "Top", "parameterContextName": "Prod",
              "controllerServices": [{"identifier": "pool", "instanceIdentifier": "pool-here", "name": "Main",
                                      "type": "Database", "properties": {"URL": "enc{0b}"}}],
              "processors": [{"identifier": "select", "name": "Select", "type": "Select", "properties": {"Pool": "pool-here"}}]}}
            """;

    private static Flow read(String text) {
        return FlowReader.read("upload", text.getBytes(UTF_8));
    }

    private static byte[] gzip(byte[] content) throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    @Test
    void readsATemplate() {
        Group root = read(TEMPLATE).root();
        assertThat(root.header().comments()).isEqualTo("Asks on Saturdays");

        ProcessorSpec ask = root.all(ProcessorSpec.class).getFirst();
        assertThat(ask.header().position()).isEqualTo(new Position(10, 20));
        assertThat(ask.header().location()).hasToString("upload:35");
        assertThat(ask.configuration().properties().values())
                .map(PropertyValue::text)
                .containsExactly(" why ", null, "");
        assertThat(ask.terminated()).containsExactly("failure");
        assertThat(ask.options().text(Option.STATE)).isEqualTo("DISABLED");
        assertThat(ask.options().text(ProcessorSpec.RUN_SCHEDULE)).isEqualTo("0 0 8 ? * SAT");

        Connection link = root.all(Connection.class).getFirst();
        assertThat(link.to()).isEqualTo(new Connection.End("in", "inner"));
        assertThat(link.bends()).containsExactly(new Position(1.5, 2));
        assertThat(link.options().changed())
                .isEqualTo(Map.of(Connection.MAX_COUNT, "50", Connection.BALANCING_ATTRIBUTE, "city"));

        Group inner = root.all(Group.class).getFirst();
        assertThat(inner.variables()).isEqualTo(Map.of("region", "north"));
        assertThat(inner.options().text(Group.CONCURRENCY)).isEqualTo("SINGLE_BATCH_PER_NODE");
        assertThat(inner.all(Port.class).getFirst().options()).isEqualTo(Options.DEFAULTS);
        assertThat(root.all(Label.class).getFirst().text()).isEqualTo("a < b");
        assertThat(root.all(RemoteGroup.class).getFirst().options().changed()).containsValue("HTTP");
    }

    @Test
    void readsATemplateAsEditorsSaveIt() {
        Flow clean = read(TEMPLATE);
        assertThat(read("\uFEFF" + TEMPLATE.replace("\n", "\r\n"))).isEqualTo(clean);
        assertThat(FlowReader.read("upload", TEMPLATE.replace("UTF-8", "UTF-16").getBytes(StandardCharsets.UTF_16)))
                .isEqualTo(clean);
        assertThat(read(TEMPLATE.replace("&lt;", "&lt;".repeat(200_000)))
                        .root()
                        .all(Label.class)
                        .getFirst()
                        .text())
                .hasSize(200_004);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"flowContents\": %s, \"bucket\": {}}",
                "{\"versionedFlowSnapshot\": {\"flowContents\": %s}}",
                "{\"header\": {}, \"content\": %s}",
                "{\"header\": {}, \"content\": {\"flowSnapshot\": {\"flowContents\": %s}}}",
                "{\"rootGroup\": %s}"
            })
    void findsTheFlowInEachWrapping(String wrapping) throws IOException {
        byte[] file = wrapping.formatted(GROUP).getBytes(UTF_8);
        assertThat(FlowReader.read("upload", file).root().name()).isEqualTo("Top");
        assertThat(FlowReader.read("upload", gzip(file)).root().name()).isEqualTo("Top");
    }

    @Test
    void readsTheFileOfAWholeNifi() {
        Flow flow = read(WHOLE_NIFI);
        assertThat(flow.root()
                        .all(ProcessorSpec.class)
                        .getFirst()
                        .configuration()
                        .properties()
                        .values())
                .map(PropertyValue::text)
                .containsExactly("pool");
        assertThat(flow.root().all(Label.class).getFirst().text())
                .startsWith("Not imported from NiFi: the reporting task \"Disk watch\"");
        assertThat(Samples.errors(flow))
                .anyMatch(error -> error.contains("NiFi encrypted its value, and only that NiFi can read it."));
        assertThat(Samples.errors(read(
                        WHOLE_NIFI.replace("{\"URL\": \"enc{0b}\"}", "{\"URL\": \"db\", \"Password\": \"#{key}\"}"))))
                .anyMatch(error -> error.contains("NiFi encrypted the parameter \"key\""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 8 ? * 7        | 0 0 8 ? * SAT
            0 0 8 ? * 1,2 *    | 0 0 8 ? * SUN,MON
            0 0 8 ? * 2-6      | 0 0 8 ? * MON-FRI
            0 0 8 ? * 6-2      | 0 0 8 ? * FRI,SAT,SUN,MON
            0 0 8 ? * 2/2      | 0 0 8 ? * MON,WED,FRI
            0 0 8 ? * */3      | 0 0 8 ? * SUN,WED,SAT
            0 0 8 ? * 6L       | 0 0 8 ? * FRIL
            0 0 8 ? * 6#3      | 0 0 8 ? * FRI#3
            0 0 8 ? * L        | 0 0 8 ? * SAT
            0 /30 * * * ?      | 0 */30 * * * ?
            0 0 8 ? * mon 2031 | 0 0 8 ? * MON 2031
            0 0 8 ? * #{day}   | 0 0 8 ? * #{day}
            """)
    void keepsTheMeaningOfNifi1Schedules(String old, String today) {
        assertThat(QuartzCron.inNifi2(old)).isEqualTo(today);
        assertThat(QuartzCron.inNifi2(today)).isEqualTo(today);
    }

    @Test
    void leavesNifi2SchedulesAlone() {
        Flow flow = read("""
                {"flowContents": {"identifier": "top", "executionEngine": "INHERITED", "processors": [
                  {"identifier": "a", "type": "Ask", "schedulingStrategy": "CRON_DRIVEN", "schedulingPeriod": "0 0 8 ? * 7"}]}}
                """);
        assertThat(flow.root().elements().getFirst().options().text(ProcessorSpec.RUN_SCHEDULE))
                .isEqualTo("0 0 8 ? * 7");
    }

    @Test
    void refusesADoctype(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.txt"), "private");
        String xml = "<?xml version=\"1.0\"?>\n<!DOCTYPE template [<!ENTITY e SYSTEM \"" + other.toUri()
                + "\">]><template>&e;</template>";
        assertThatThrownBy(() -> read(xml))
                .hasMessage("upload:2: a DOCTYPE is not allowed, and NiFi writes none. Remove it.");
    }

    @Test
    void saysWhereAndWhyAFileIsUnreadable() throws IOException {
        assertThatThrownBy(() -> read(TEMPLATE.replace("</height>", "</width>")))
                .hasMessageStartingWith("upload:21: this is not valid XML: ");
        assertThatThrownBy(() -> read("<flowController/>")).hasMessageContaining("Use the flow.json.gz beside it");
        assertThatThrownBy(() -> read("<a>".repeat(10_000))).hasMessageContaining("nested more than 200 deep");
        byte[] cut = Arrays.copyOf(gzip(WHOLE_NIFI.getBytes(UTF_8)), 40);
        assertThatThrownBy(() -> FlowReader.read("upload", cut))
                .hasMessage("upload: the gzip file is damaged or cut short. Copy it again.");
        byte[] huge = gzip(new byte[FlowReader.MAX_BYTES + 1]);
        assertThatThrownBy(() -> FlowReader.read("upload", huge)).hasMessageContaining("larger than 64 MB");
    }

    @Test
    void anyDamagedFileIsRefusedOrConverts() throws IOException {
        var random = new Random(3);
        var writer = new NifiWriter(Samples.CATALOG);
        int converted = 0;
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = damaged(List.of(TEMPLATE, WHOLE_NIFI).get(round % 2), random)
                    .getBytes(UTF_8);
            if (round % 7 == 0) bytes = gzip(bytes);
            if (round % 5 == 0) bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            try {
                Flow flow = FlowReader.read("upload.xml", bytes);
                assertThat(PLANNER.review(flow).problems())
                        .as("round %d", round)
                        .allMatch(problem -> !problem.message().isEmpty());
                String once = writer.write(
                                Placeholders.in(flow, Samples.CATALOG).marked())
                        .text();
                assertThat(writer.write(read(once)).text())
                        .as("round %d", round)
                        .isEqualTo(once);
                converted++;
            } catch (UnreadableFlowException e) {
                assertThat(e).as("round %d", round).hasMessageStartingWith("upload.xml");
            }
        }
        assertThat(converted).isBetween(200, 1900);
    }

    /** Puts some of the text's words in the places of others. A tag changes together with its end. */
    private static String damaged(String text, Random random) {
        List<String> words = Pattern.compile("\\w+")
                .matcher(text)
                .results()
                .map(word -> word.group())
                .toList();
        String result = text;
        for (int i = random.nextInt(3); i >= 0; i--) {
            String word = words.get(random.nextInt(words.size()));
            result = result.replaceAll(
                    "\\b" + word + "\\b", random.nextInt(6) == 0 ? "" : words.get(random.nextInt(words.size())));
        }
        return result;
    }
}
