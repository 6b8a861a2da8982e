package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TestCommandTest {
    static final String PASS_ON = """
            name: Pass on
            inputs:
              in: {to: Mark}
            outputs: [out]
            steps:
              Mark:
                UpdateAttribute: {at: "${now():format('HH:mm', 'Europe/Paris')}"}
                routes: {success: out}
            """;

    static final String WRITE = """
            name: Write
            parameters:
              folder: nowhere
            steps:
              Read:
                GetFile: {Input Directory: "#{folder}"}
                routes: {success: Write}
              Write:
                PutFile: {Directory: "#{folder}"}
                routes:
                  failure: {step: Write, FlowFile Expiration: 100 sec}
                terminate: [success]
            """;

    @TempDir
    Path folder;

    final StringWriter out = new StringWriter();

    @Test
    void showsHowTextRecordsAndAttributesDiffer() throws Exception {
        Path report = folder.resolve("reports/junit.xml");
        assertThat(test(PASS_ON, """
                clock: 2026-03-01T09:30:00+01:00
                cases:
                  text <&>:
                    send: {in: "a\\nb\\x01\\n"}
                    expect:
                      out: {text: "a\\nc\\n", attributes: {at: "09:31"}, absent: [path]}
                  records:
                    send:
                      in: {text: '[{"a": {"b": [1, 0.10000000000000000001]}, "c": "7", "d": 1.50}, {}]'}
                    expect:
                      out: {records: {a: {b: [1, 0.1]}, c: 7, d: 1.5, e: null}}
                  any order:
                    send: {in: [a, b]}
                    expect:
                      out: {any order: [{}, a]}
                  order:
                    send: {in: [a, b]}
                    expect: {out: [b, a]}
                """, "--junit", report.toString()))
                .as("%s", out)
                .isEqualTo(1);
        assertThat(out.toString())
                .contains(
                        "flow.test.yaml:6: out differs:",
                        "-c\\n",
                        "attribute at: expected \"09:31\", but found \"09:30\"",
                        "attribute path: expected nothing, but found \"./\"",
                        "record 1 /a/b[1]: expected 0.1, but found 0.10000000000000000001",
                        "record 1 /c: expected 7, but found \"7\"",
                        "record 1 /e: expected null, but found nothing",
                        "record 2: expected nothing, but found {}",
                        "out, FlowFile 2 of 2 differs",
                        "1 passed, 3 failed.")
                .doesNotContain("record 1 /d");
        var xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(report.toFile());
        assertThat(xml.getDocumentElement().getAttribute("tests")).isEqualTo("4");
        assertThat(xml.getElementsByTagName("failure").getLength()).isEqualTo(3);
    }

    @Test
    void failsOnOutputThatNothingCovers() throws IOException {
        assertThat(test(PASS_ON, """
                cases:
                  stray: {send: {in: a}}
                  allowed: {send: {in: a}, allow: [out]}
                """)).as("%s", out).isEqualTo(1);
        assertThat(out.toString())
                .contains(
                        "\"out\" got 1 FlowFile, which neither \"expect\" nor \"allow\" covers", "1 passed, 1 failed.");
    }

    @Test
    void touchesNoFileUnlessAStepIsNamedAsReal() throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Files.writeString(data.resolve("precious"), "keep");
        assertThat(test(WRITE, """
                parameters: {folder: {path: data}}
                cases:
                  replaced:
                    send: {Read: {text: a, attributes: {filename: first}}}
                    expect: {Write: [a], Write/success: 1}
                  real:
                    real: [Write]
                    send: {Read: {text: b, attributes: {filename: second}}}
                    expect: {Write/success: [b]}
                """)).as("%s", out).isZero();
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("precious", "second");
    }

    @Test
    void penaltiesAndExpiryFollowTheClock() throws IOException {
        assertThat(test(
                        WRITE.replace(
                                "terminate: [success]",
                                "terminate: [success]\n    retry: [failure]\n    Retry Attempts: 2"),
                        """
                replace: {Write: failure}
                cases:
                  waits:
                    send: {Read: a}
                    advance: 29 sec
                """))
                .as("%s", out)
                .isEqualTo(1);
        assertThat(out.toString()).contains("stuck in Write / Read [success] -> Write: 1 FlowFile, because a penalty");

        assertThat(test(WRITE, """
                replace: {Write: failure}
                cases:
                  tries every thirty seconds until it expires:
                    send: {Read: a}
                    expect: {Write: 1}
                    then:
                      - {advance: 29 sec, expect: {Write: 0}}
                      - {advance: 1 hour, expect: {Write: 3}}
                """)).as("%s", out).isZero();
    }

    @Test
    void aFailurePortRollsBackAndSecretsOfReplacedStepsMayBeMissing() throws IOException {
        assertThat(test("""
                name: Copy
                Execution Engine: STATELESS
                parameters:
                  password: {sensitive: true}
                services:
                  Kafka:
                    Kafka3ConnectionService: {Bootstrap Servers: "#{password}"}
                outputs:
                  failed: {Port Function: FAILURE}
                steps:
                  Consume:
                    ConsumeKafka: {Kafka Connection Service: Kafka, Group ID: g, Topics: in, Commit Offsets: false}
                    routes: {success: Publish}
                  Publish:
                    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: out}
                    routes: {failure: failed}
                    terminate: [success]
                    retry: [failure]
                    Retry Attempts: 3
                """, """
                cases:
                  commits:
                    send: {Consume: [a, b]}
                    expect: {Publish: [a, b]}
                  rolls back after its retries, and goes on:
                    replace: {Publish: failure}
                    send: {Consume: [a, b]}
                    expect: {rolled back: [a, b], Publish: 0}
                    then:
                      - {send: {Consume: c}, expect: {rolled back: [c]}}
                """)).as("%s", out).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"STANDARD", "STATELESS"})
    void anOpenBinIsStuckUnlessItIsFlushed(String engine) throws IOException {
        assertThat(test("""
                name: Bins
                Execution Engine: %s
                inputs:
                  in: {to: Merge}
                outputs: [out]
                steps:
                  Merge:
                    MergeContent: {Minimum Number of Entries: 5}
                    routes: {merged: out}
                    terminate: [original, failure]
                """.formatted(engine), """
                cases:
                  left: {send: {in: [a, b]}}
                  allowed: {send: {in: [a, b]}, allow: [stuck data]}
                  flushed: {send: {in: [a, b]}, flush: true, expect: {out: [ab]}}
                """)).as("%s", out).isEqualTo(1);
        assertThat(out.toString()).contains("flow.test.yaml:2: stuck in", "2 passed, 1 failed.");
    }

    @Test
    void refusesToReachADatabaseUnasked() throws IOException {
        assertThat(test(Files.readString(Path.of("../examples/charges/flow.yaml")), "cases: {one: {}}"))
                .isEqualTo(2);
        assertThat(out.toString()).contains("may reach outside the test", "or list it under \"real\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            expcet: {}                     | Did you mean "expect"?
            send: {Raed: a}                | Did you mean "Read"?
            send: {Read: {txet: a}}        | Did you mean "text"?
            send: {Read: {file: gone.csv}} | there is no file
            expect: {Write/sucess: 1}      | Did you mean "Write/success"?
            expect: {Write: some}          | needs a count
            replace: {Write: failur}       | Did you mean "failure"?
            parameters: {foldr: a}         | Did you mean "folder"?
            clock: tomorrow                | takes a time with its zone
            advance: soon                  | "advance":
            """)
    void saysWhereATestIsWrong(String line, String message) throws IOException {
        assertThat(test(WRITE, "cases:\n  one:\n    " + line)).as("%s", out).isEqualTo(2);
        assertThat(out.toString()).contains("flow.test.yaml:3: ", message);
    }

    @Test
    void findingNoTestIsAnError() {
        assertThat(execute(List.of())).isEqualTo(2);
        assertThat(out.toString()).contains("There is no test in");
    }

    private int test(String flow, String test, String... options) throws IOException {
        Files.writeString(folder.resolve("flow.yaml"), flow);
        Files.writeString(folder.resolve("flow.test.yaml"), test);
        return execute(List.of(options));
    }

    private int execute(List<String> options) {
        var writer = new PrintWriter(out, true);
        String[] arguments = Stream.concat(Stream.of("test", folder.toString()), options.stream())
                .toArray(String[]::new);
        return Millrace.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }
}
