package dev.millrace.script;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts as people write them for NiFi. */
class GroovyScriptsTest {
    @Test
    void aStreamCallbackChangesContentAndAttributes() {
        Outcome outcome = assertThatProcessor(ExecuteScript.class)
                .with("Script Body", """
                        @Grab('commons-io:commons-io:2.5')
                        import org.apache.commons.io.IOUtils
                        import org.apache.nifi.processor.io.StreamCallback
                        import org.apache.nifi.flowfile.attributes.CoreAttributes
                        import groovy.json.*
                        import java.nio.charset.StandardCharsets

                        FlowFile flowFile = session.get()
                        if (!flowFile) return
                        try {
                            flowFile = session.write(flowFile, { input, output ->
                                def order = new JsonSlurper().parseText(IOUtils.toString(input, StandardCharsets.UTF_8))
                                output.write("${greeting.evaluateAttributeExpressions(flowFile).value} ${order.name}".getBytes('UTF-8'))
                            } as StreamCallback)
                            session.read(flowFile, { input -> assert input.getText('UTF-8').startsWith('Hi') } as InputStreamCallback)
                            flowFile = session.putAttribute(flowFile, CoreAttributes.MIME_TYPE.key(), "text/${'plain'}")
                            session.transfer(flowFile, REL_SUCCESS)
                        } catch (JsonException e) {
                            log.error('Cannot read {}', [flowFile.getAttribute('title')] as Object[], new ProcessException('bad'))
                            session.transfer(flowFile, REL_FAILURE)
                        }
                        """)
                .with("greeting", "Hi ${title}")
                .given(textFile("{\"name\":\"Zoë\"}", "title", "Dr"), textFile("{oops", "title", "Mr"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("Hi Dr Zoë");
        assertThat(outcome.at("success").getFirst().attribute("mime.type")).isEqualTo("text/plain");
        assertThat(outcome.texts("failure")).containsExactly("{oops");
        assertThat(outcome.bulletins()).anyMatch(bulletin -> bulletin.contains("Cannot read Mr: "));
    }

    @Test
    void aScriptSplitsRemovesAndKeepsState() {
        Outcome outcome = assertThatProcessor(ExecuteScript.class)
                .with("Script Body", """
                        import org.apache.nifi.components.state.Scope
                        class Upper implements org.apache.nifi.processor.io.OutputStreamCallback {
                            String text
                            void process(OutputStream out) { out << text.toUpperCase() }
                        }
                        session.get(10).each { parent ->
                            session.read(parent).withCloseable { it.readLines() }.each { line ->
                                int seen = (context.stateManager.getState(Scope.LOCAL).get('seen') ?: '0') as int
                                context.stateManager.setState([seen: "${seen + 1}"], Scope.LOCAL)
                                def child = session.write(session.create(parent), new Upper(text: line))
                                session.transfer(session.putAllAttributes(child, [number: seen]), REL_SUCCESS)
                            }
                            session.remove(parent)
                        }
                        """)
                .given(textFile("a\nb", "from", "x"), textFile("c", "from", "y"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("A", "B", "C");
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("from") + file.attribute("number"))
                .containsExactly("x0", "x1", "y2");
    }

    @Test
    void theShortFormsWorkAndAThrowCanGoToFailure() {
        Outcome outcome = assertThatProcessor(ExecuteGroovyScript.class)
                .with("groovyx-failure-strategy", "transfer to failure")
                .with("groovyx-script-body", """
                        class Shared { static String name }
                        static onStart(ProcessContext context) { Shared.name = context.getProperty('word').value }
                        def flowFile = session.get()
                        flowFile.half = flowFile.read().getText('UTF-8').toInteger().intdiv(2)
                        flowFile.write('UTF-8', "${Shared.name} ${flowFile.half}")
                        REL_SUCCESS << flowFile
                        """)
                .with("word", "half")
                .given(textFile("x"), textFile("8"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("half 4");
        assertThat(outcome.texts("failure")).containsExactly("x");
        assertThat(outcome.at("failure").getFirst().attribute("failure.reason"))
                .startsWith("The script failed in line 4: NumberFormatException");
    }

    @Test
    void whatAScriptThrowsOnOrForgetsStaysQueuedAndTheRestGoesOn() {
        ProcessorSpec script = ProcessorSpec.of("Script", "ExecuteScript")
                .terminating("failure")
                .with("Script Body", """
                def flowFile = session.get()
                def text = session.read(flowFile).text
                if (text == 'bad') throw new IllegalStateException('no good')
                if (text != 'forgotten') session.transfer(flowFile, REL_SUCCESS)
                """);
        Group root = Group.of(
                "Test",
                Port.input("in"),
                script,
                Port.output("out"),
                Connection.of("in", "Script"),
                Connection.of("Script", "out", "success"));
        try (var flow = TestFlow.of(root)
                .start()
                .feed("in", textFile("a"), textFile("bad"), textFile("forgotten"), textFile("b"))) {
            flow.await(
                    "both are reported",
                    () -> flow.bulletins().toString().contains("neither transferred nor removed")
                            && flow.at("out").size() == 2);
            flow.awaitIdle(Duration.ZERO);
            assertThat(flow.texts("out")).containsExactly("a", "b");
            assertThat(flow.queued("in -> Script")).isEqualTo(2);
            assertThat(flow.bulletins())
                    .anyMatch(bulletin ->
                            bulletin.contains("The script failed in line 3: IllegalStateException: no good"));
        }
    }

    @Test
    void recordsAreChangedDroppedAndAddedWithNoFieldOrDigitLost() {
        Outcome outcome = assertThatProcessor(ScriptedTransformRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .with("Script Body", """
                        import org.apache.nifi.serialization.record.*
                        if (record.getAsInt('high') == 0) return null
                        record.setValue('high', record.getValue('high') / 2)
                        record.getValue('tags')?.each { it.setValue('name', it.getValue('name').toUpperCase()) }
                        if (recordIndex == 0) return record
                        record.setValue(new RecordField('late', RecordFieldType.STRING.dataType), "${attributes.kind}")
                        [record, new MapRecord(record.schema, [high: 1])]
                        """)
                .given(
                        textFile(
                                "[{\"high\":3,\"price\":1.230,\"tags\":[{\"name\":\"é\"}]},{\"high\":0},{\"high\":4}]",
                                "kind",
                                "k"),
                        textFile("[{\"high\":\"x\"}]"))
                .run();
        assertThat(outcome.texts("success"))
                .singleElement()
                .asString()
                .startsWith("[{\"high\":1.5,\"price\":1.230,\"tags\":[{\"name\":\"É\"}],\"late\":null},{\"high\":2,")
                .contains("\"late\":\"k\"},{\"high\":1,");
        assertThat(outcome.at("failure").getFirst().attribute("failure.reason"))
                .startsWith("Record 1: The script failed in line 2");
    }

    @Test
    void otherEnginesBadSyntaxAndServicesAreRefused() {
        assertThatProcessor(ExecuteScript.class)
                .with("Script Engine", "python")
                .with("Script Body", "import sys")
                .isRefused("Groovy only, and not in python. Rewrite");
        assertThatProcessor(ExecuteScript.class)
                .with("Script Body", "def x = 1\nif (x { }")
                .isRefused("the script does not compile");
        assertThatProcessor(ExecuteScript.class).isRefused("give either this or \"Script File\"");
        assertThatProcessor(ExecuteGroovyScript.class)
                .with("Script Body", "1")
                .with("RecordReader.json", "reader")
                .isRefused("gives scripts no record readers or writers");
    }

    @Test
    void checkingAScriptRunsNoneOfIt(@TempDir Path folder) {
        Path trace = folder.resolve("ran");
        String body = "@groovy.transform.ASTTest(phase = CONVERSION, value = { new File('" + trace
                + "').text = 'x' })\ndef x = 1";
        assertThat(new ScriptSource(null, body, null).body()).isEqualTo(body);
        assertThat(trace).doesNotExist();
    }
}
