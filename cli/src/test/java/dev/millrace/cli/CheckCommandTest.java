package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands that read flows without running them. */
class CheckCommandTest {
    static final Path DEMO = Path.of("../examples/charges/flow.yaml");
    static final String MISSING = "name: Moon\nsteps:\n  List:\n    ListMoon:\n";

    @TempDir
    Path folder;

    Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void findsTheDemoCleanAndExactlyOnce() {
        Typed check = millrace("check", DEMO);
        assertThat(check.status()).isZero();
        assertThat(check.out())
                .startsWith("exactly once: from \"Charges / Consume\" to ")
                .contains("\"Charges / Publish\"", "0 errors, 0 warnings");
    }

    @Test
    void goesOnPastAnUnreadableFileAndCountsWhatIsMissing() throws IOException {
        Path missing = file("a.yaml", MISSING);
        assertThat(millrace("check", missing).status()).isEqualTo(1);
        Typed check =
                millrace("check", file("broken.json", "{"), missing, file("b=c.yaml", MISSING), DEMO, "brokers=k:1");
        assertThat(check.status()).isEqualTo(2);
        assertThat(check.out())
                .contains(
                        "broken.json: unreadable",
                        "a.yaml:3: Moon / List (ListMoon): Millrace has no",
                        "[listing-on-all-nodes]")
                .contains("4 files: 1 valid, 2 with errors, 1 unreadable")
                .containsPattern("ListMoon +2 +2");
    }

    @Test
    void writesJson() throws IOException {
        JsonNode report = JsonMapper.shared()
                .readTree(millrace("check", "--json", file("a.yaml", MISSING), DEMO)
                        .out());
        assertThat(report.at("/files/0/problems/0/line").asInt()).isEqualTo(3);
        assertThat(report.at("/files/0/lint/0/rule").asString()).isEqualTo("listing-on-all-nodes");
        assertThat(report.at("/files/1/paths/0/guarantee").asString()).isEqualTo("exactly once");
        assertThat(report.at("/missing/0/component").asString()).isEqualTo("ListMoon");
    }

    @Test
    void refusesAParameterThatNoFlowHas() {
        Typed check = millrace("check", DEMO, "broker=k:1");
        assertThat(check.status()).isEqualTo(2);
        assertThat(check.err()).contains("Did you mean \"brokers\"?");
    }

    @Test
    void leavesTheFileOfAParameterUnread() throws IOException {
        file("greeting.txt", "${broken");
        Path flow = file(
                "a.yaml",
                CommandTest.GREET.replace("Hello", "{file: greeting.txt}").replace("#{greeting}, ", "#{greeting}"));
        Typed check = millrace("check", flow);
        assertThat(check.status()).isZero();
        assertThat(check.out()).contains("\"greeting\" comes from a file, which is not read here");
        assertThat(millrace("check", flow, "greeting=Hi").out()).contains("0 errors, 0 warnings");
    }

    @Test
    void diffAnswersWithItsStatus() throws IOException {
        String demo = Files.readString(DEMO);
        assertThat(millrace("diff", DEMO, file("same.yaml", demo.replace("One Line Per Object", "output-oneline"))))
                .isEqualTo(new Typed(0, "", ""));
        assertThat(millrace("diff", DEMO, file("renamed.yaml", demo.replace("Look up card", "Find card"))))
                .extracting(Typed::status, Typed::out)
                .satisfies(result -> assertThat(result.toString())
                        .startsWith("[1, renamed ")
                        .contains("to \"Find card\"")
                        .doesNotContain("connection", "added", "changed"));
        assertThat(millrace("diff", DEMO, folder.resolve("absent.yaml")).status())
                .isEqualTo(2);
    }
}
