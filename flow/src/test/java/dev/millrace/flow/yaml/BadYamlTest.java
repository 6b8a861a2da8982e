package dev.millrace.flow.yaml;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.yaml.Yamls.SHOP;
import static dev.millrace.flow.yaml.Yamls.WRITER;
import static dev.millrace.flow.yaml.Yamls.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.UnreadableFlowException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadYamlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            `#{hunter2}`           § "x" would have no value, since "#" starts a comment in YAML. Put the value in quotes
            `##{hunter2}`          § "x" would have no value
            `/hunter2/ #{x}`       § YAML would drop the reference here
            `hunter2 #${id}`       § YAML would drop the reference here
            `#hunter2`             § "x" would have no value
            `#`                    § "x" would have no value
            `|`                    § "|" and ">" start a block of lines in YAML, and none follow.
            `*hunter2`             § "*" starts an alias in YAML
            `&hunter2 more`        § "&" starts an anchor in YAML
            `!hunter2 more`        § "!" starts a tag in YAML
            `@hunter2`             § a value starts with a character that has a meaning in YAML
            `hunter2: more`        § a second ": " is not allowed here
            `"C:\\hunter2"`        § in double quotes, \\ starts an escape
            `"hunter2`             § a quote that opens here is never closed
            `'hunter2' more`       § this line does not fit those before it
            `[hunter2]`            § expected text in "x", but found a list. If it is meant as text, put it in quotes
            `{"type": "record"}`   § expected text in "x", but found keys and values
            `{"Name": "hunter2"}`  § expected text in "x", but found keys and values
            `{{hunter2}}`          § a key must be plain text
            `null`                 § "x" is null, which could mean that text or no value
            """)
    void refusesAValueThatYamlWouldTakeForSomethingElse(String value, String message) {
        assertThatThrownBy(() -> read("steps:\n  A:\n    Greet:\n      x: " + value + "\n"))
                .isInstanceOf(UnreadableFlowException.class)
                .hasMessageStartingWith("flow.yaml:4: " + message)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            `# nothing`                                § flow.yaml: the file is empty.
            `- a`                                      § flow.yaml:1: this is not a flow
            `format: 2¶future: 1`                      § flow.yaml:1: the flow is in format 2, and this Millrace reads format 1. Upgrade Millrace.
            `name: a¶setps:`                           § flow.yaml:2: "setps" is not a key that can be used here. Did you mean "steps"?
            `name: a¶name: b`                          § flow.yaml:2: "name" is given twice, here and on line 1.
            `name: a¶---¶name: b`                      § flow.yaml:3: a second document starts here.
            `steps:¶\tA:`                              § flow.yaml:2: this line has a tab where YAML needs spaces.
            `name: a¶steps:b¶id: c`                    § flow.yaml:2: expected "key: value" here
            `name:¶  #{x}`                             § flow.yaml:2: YAML would drop the reference here
            `variables: {a: ${x}}`                     § flow.yaml:1: the brackets that open here do not hold valid YAML
            `variables: {topics: a,b}`                 § flow.yaml:1: an entry has no ": ".
            `steps:¶  - A`                             § flow.yaml:1: expected keys and values in "steps", but found a list.
            `steps:¶  A:`                              § flow.yaml:2: "A" does not say which component it is.
            `steps:¶  A:¶    Pass:¶    terminat: a`    § flow.yaml:4: "terminat" is not a key that can be used here. Did you mean "terminate"?
            `steps:¶  A:¶    Greet:¶    Colour: red`   § flow.yaml:4: "Colour" is not a key that can be used here. A component has one type, with its properties indented under that.
            `steps: {A: {Pass: , routes: {a: }}}`      § flow.yaml:1: the route "a" leads nowhere.
            `inputs: [a]¶funnels: [a]`                 § flow.yaml:2: another step, port, funnel or group here is also called "a".
            `inputs: [first]¶chain: [frist, b]`        § flow.yaml:2: the chain names "frist", which is not in this group. Did you mean "first"?
            `chain: a -> b`                            § flow.yaml:1: a chain is a list of two steps or more
            `inputs: {a: {to: G}}¶groups: {G: }`       § flow.yaml:1: the group "G" has no input.
            `groups: {G: {routes: {out: a}}}`          § flow.yaml:1: the group "G" has no output "out".
            `groups: {G: {include: other.yaml}}`       § flow.yaml:1: only a flow that is read from a file can include others.
            `inputs: [a]¶layout: {a: [1, x]}`          § flow.yaml:2: "a" takes numbers
            `parameters: {p: {sensitive: true, value: x}}` § flow.yaml:1: the sensitive parameter "p" has its value in the flow
            """)
    void saysWhereAndWhyAFileIsUnreadable(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml.replace('¶', '\n')))
                .isInstanceOf(UnreadableFlowException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void namesWhatCopyingFromAPageLeavesBehind() {
        assertThatThrownBy(() -> read("```yaml\nname: a\n```"))
                .hasMessageStartingWith("flow.yaml:1: this is a Markdown fence");
        assertThatThrownBy(() -> read("name:\u00A0a\nsteps:\n"))
                .hasMessageStartingWith("flow.yaml:1: a colon here is followed by a no-break space.");
    }

    @Test
    void refusesWhatIsNotUtf8Text() {
        assertThatThrownBy(() -> FlowReader.read("flow.yaml", "name: Café".getBytes(ISO_8859_1)))
                .hasMessage("flow.yaml: the file is not UTF-8 text. Save it as UTF-8.");
        assertThatThrownBy(() -> read("name: a\nid: \0"))
                .hasMessageStartingWith("flow.yaml:2: YAML does not allow the character U+0000.");
    }

    @Test
    void refusesFilesPastItsLimits() {
        var bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
        var tower = new StringBuilder("a0: &a0 []\n");
        for (int i = 1; i < 300; i++) {
            bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(9)));
            tower.append("a%d: &a%d [*a%d]\n".formatted(i, i, i - 1));
        }

        assertThatThrownBy(() -> read(bomb.toString()))
                .hasMessageStartingWith(
                        "flow.yaml:7: the flow, with its aliases and included files, has more than 1000000 values");
        assertThatThrownBy(() -> read(tower.toString()))
                .hasMessage("flow.yaml:220: this is nested more than 220 deep, which is the limit.");
        assertThatThrownBy(() -> read("[".repeat(100_000)))
                .hasMessage("flow.yaml:1: this is nested more than 220 deep, which is the limit.");
        assertThatThrownBy(() -> FlowReader.read("big.yaml", new byte[Budget.MAX_BYTES + 1]))
                .hasMessageContaining("larger than 16 MB");
    }

    @Test
    void answersEveryDamagedFileWithAFlowOrAMessage() {
        List<String> swaps = List.of(
                "",
                " ",
                "\n",
                "\t",
                "\r",
                ": ",
                "- ",
                "? ",
                "#",
                " #{x}",
                "${",
                "{",
                "}",
                "[",
                "]",
                "{}",
                "[]",
                ",",
                "\"",
                "'",
                "\\",
                "|",
                ">+2",
                "&a ",
                "*a",
                "!",
                "!!",
                "%",
                "%YAML 9",
                "---\n",
                "<<: ",
                "null",
                "😀",
                "\u0085",
                "\"\\UFFFFFFFF\"",
                "1e999",
                "id",
                "type",
                "step",
                "to",
                "chain",
                "groups",
                "inputs",
                "routes",
                "layout",
                "inside",
                "parameters",
                "connections",
                "Read",
                "Greet");
        var random = new Random(3);
        int read = 0;
        for (int round = 0; round < 5000; round++) {
            String sample = round % 10 == 0
                    ? WRITER.write(new RandomFlows(round).flow()).text()
                    : SHOP;
            var tokens = new ArrayList<>(Pattern.compile("(?s)\\w+|.")
                    .matcher(sample)
                    .results()
                    .map(match -> match.group())
                    .toList());
            for (int i = random.nextInt(3); i >= 0; i--)
                tokens.set(random.nextInt(tokens.size()), swaps.get(random.nextInt(swaps.size())));
            String text =
                    String.join("", tokens.subList(0, round % 9 == 0 ? random.nextInt(tokens.size()) : tokens.size()));
            Flow flow;
            try {
                flow = read(text);
            } catch (UnreadableFlowException e) {
                assertThat(e).as(text).hasMessageMatching("(?s)flow.yaml(:\\d+: .*|: the file is empty.)");
                continue;
            }
            assertThat(PLANNER.review(flow).problems().toString()).as(text).doesNotContain("Exception");
            String canonical = WRITER.write(flow).text();
            assertThat(WRITER.write(read(canonical)).text()).as(text).isEqualTo(canonical);
            read++;
        }
        assertThat(read).isBetween(500, 4500);
    }
}
