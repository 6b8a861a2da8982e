package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The convert command, as a user types it. */
class ConvertTest {
    private static final String ORDERS = """
            name: Orders
            parameters:
              base: /data
              input: "#{base}/in"
              home: {env: ORDERS_HOME, value: /srv}
            services:
              Reader: {JsonTreeReader: {}}
              Pool:
                DBCPConnectionPool: {Database Connection URL: "jdbc:sqlite:a", Password: hunter2}
            steps:
              Read:
                GetFile: {Input Directory: "#{input}", Keep Source File: "TRUE"}
                routes: {success: Large}
              Large:
                QueryRecord:
                  Record Reader: Reader
                  Record Writer: {JsonRecordSetWriter: {Output Grouping: One Line Per Object}}
                  Query Memory Limit: 10 MB
                  large: SELECT * FROM FLOWFILE
                routes:
                  large: {step: Store, prioritizers: [FirstInFirstOutPrioritizer]}
                terminate: [original, failure]
            groups:
              Store:
                inputs:
                  in: {to: Write}
                steps:
                  Write:
                    PutFile: {Directory: out}
                    terminate: [success, failure]
            """;

    private static final String FROM_NIFI = """
            {"externalControllerServices": {"far": {"name": "Shared reader"}},
             "flowContents": {"identifier": "0a000000-0000-0000-0000-000000000000", "name": "Old",
              "variables": {"region": "north"},
              "remoteProcessGroups": [{"identifier": "remote", "name": "Far", "transportProtocol": "HTTP"}],
              "processors": [
               {"identifier": "1a000000-0000-0000-0000-000000000000", "name": "Ask", "type": "com.example.Ask",
                "schedulingStrategy": "PRIMARY_NODE_ONLY", "properties": {"Question": "why", "Token": "enc{00ff}"}},
               {"identifier": "2a000000-0000-0000-0000-000000000000", "name": "Convert",
                "type": "org.apache.nifi.processors.standard.ConvertRecord",
                "properties": {"record-reader": "far", "record-writer": "gone"}}]}}
            """;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void writesNifisWords() throws IOException {
        String json = convert(ORDERS, "yaml", "json");
        assertThat(json)
                .contains("\"type\" : \"org.apache.nifi.processors.standard.QueryRecord\"")
                .contains("\"artifact\" : \"nifi-record-serialization-services-nar\"")
                .contains("\"output-grouping\" : \"output-oneline\"", "\"Keep Source File\" : \"true\"")
                .contains("\"Batch Size\" : \"10\"", "\"value\" : \"/data/in\"")
                .contains("org.apache.nifi.prioritizer.FirstInFirstOutPrioritizer")
                .doesNotContain("hunter2", "Escape Quoted Values", "keepAllContent");
        Matcher reader =
                Pattern.compile("\"record-reader\" : \"([0-9a-f-]{36})\"").matcher(json);
        assertThat(reader.find()).isTrue();
        assertThat(json).contains("\"identifier\" : \"" + reader.group(1) + "\",\n      \"name\" : \"Reader\"");
        assertThat(err.toString())
                .contains(
                        "Orders / Pool (DBCPConnectionPool), property \"Password\": it is sensitive, so its value was left out.")
                .contains("property \"Query Memory Limit\": only Millrace has it.")
                .contains("Parameter \"home\": NiFi will not take it from the environment or a file.")
                .doesNotContain("hunter2");
    }

    @Test
    void placesStepsInTheDirectionOfFlow() throws IOException {
        List<String> heights = Pattern.compile("\"y\" : (\\S+)")
                .matcher(convert(ORDERS, "yaml", "json"))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(heights).containsExactly("0.0", "0.0", "240.0", "480.0", "240.0", "0.0");
    }

    @Test
    void convertingItsOwnOutputChangesNothing() throws IOException {
        String json = convert(ORDERS, "yaml", "json");
        assertThat(convert(json, "json", "json")).isEqualTo(json);
        for (String yaml : List.of(convert(json, "json", "yaml"), convert(FROM_NIFI, "json", "yaml"))) {
            assertThat(convert(yaml, "yaml", "yaml")).isEqualTo(yaml);
            String back = convert(yaml, "yaml", "json");
            assertThat(convert(back, "json", "json")).isEqualTo(back);
            assertThat(convert(back, "json", "yaml"))
                    .isEqualTo(yaml.replace("Scheduling Strategy: PRIMARY_NODE_ONLY", "Execution: PRIMARY"));
        }
    }

    @Test
    void keepsPlaceholdersAndSaysWhatToDo() throws IOException {
        String yaml = convert(FROM_NIFI, "json", "yaml");
        for (String text : List.of(yaml, err.toString())) {
            assertThat(text)
                    .contains(
                            "Its settings are kept. Replace it",
                            "NiFi encrypted its value.",
                            "does not support site-to-site")
                    .contains("was left out of the export", "the flow lacks the service that it names")
                    .doesNotContain("00ff");
        }
        assertThat(yaml).contains("Question: why", "Transport Protocol: HTTP", "region: north");
    }

    @Test
    void keepsTheIdsOfAFlowFromNifi() throws IOException {
        assertThat(convert(FROM_NIFI, "json", "json"))
                .contains(
                        "\"identifier\" : \"1a000000-0000-0000-0000-000000000000\"", "\"executionNode\" : \"PRIMARY\"")
                .doesNotContain("00ff", "PRIMARY_NODE_ONLY");
        assertThat(err.toString()).contains("NiFi 2 has no variables, so expressions will not see \"region\".");
    }

    @Test
    void aParameterThatNamesAServiceGetsItsId() throws IOException {
        String json = convert(
                ORDERS.replace("base: /data", "base: /data\n  format: Reader")
                        .replace("Record Reader: Reader", "Record Reader: \"#{format}\""),
                "yaml",
                "json");
        Matcher value = Pattern.compile("\"value\" : \"([0-9a-f-]{36})\"").matcher(json);
        assertThat(value.find()).isTrue();
        assertThat(json).contains("\"identifier\" : \"" + value.group(1) + "\",\n      \"name\" : \"Reader\"");
        assertThat(convert(json, "json", "json")).isEqualTo(json);
    }

    @Test
    void printsYamlWithoutAnOutputFile() throws IOException {
        assertThat(run(Files.writeString(folder.resolve("flow.yaml"), ORDERS).toString()))
                .isZero();
        assertThat(out.toString()).contains("name: Orders").doesNotContain("hunter2");
    }

    @Test
    void leavesTheOutputAloneWhenItFails() throws IOException {
        Path in = Files.writeString(folder.resolve("in.json"), "{");
        Path target = Files.writeString(folder.resolve("out.yaml"), "kept");
        assertThat(run(in.toString(), "-o", target.toString())).isEqualTo(2);
        assertThat(run(in.toString(), "-o", folder.resolve("out.xml").toString()))
                .isEqualTo(2);
        assertThat(err.toString()).contains("cut short", "End it in .yaml, or in .json for NiFi.");
        assertThat(target).hasContent("kept");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.json", "out.yaml");
    }

    private String convert(String text, String from, String to) throws IOException {
        Path in = Files.writeString(folder.resolve("in." + from), text);
        Path target = folder.resolve("out." + to);
        assertThat(run(in.toString(), "-o", target.toString()))
                .as(err.toString())
                .isZero();
        return Files.readString(target);
    }

    private int run(String... arguments) {
        String[] all = Stream.concat(Stream.of("convert"), Stream.of(arguments)).toArray(String[]::new);
        return Millrace.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(all);
    }
}
