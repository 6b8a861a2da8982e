package dev.millrace.processors.bytes;

import static dev.millrace.processors.Checks.resultOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModifyBytesTest {
    @ParameterizedTest
    @CsvSource({"1 B, ${cut} B, false, él", "9 TB, 9 TB, false, ''", "0 B, 0 B, true, ''"})
    void cuts(String start, String end, String removeAll, String expected) {
        var step = assertThatProcessor(ModifyBytes.class)
                .with("Start Offset", start)
                .with("End Offset", end)
                .with("Remove All Content", removeAll);

        assertThat(resultOf(step, textFile("héllo", "cut", "2"))).isEqualTo(expected);
    }
}
