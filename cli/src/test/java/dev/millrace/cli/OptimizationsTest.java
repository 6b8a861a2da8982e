package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.EngineOptions.TestSwitch;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random flows give the same output with every optimization off, apart from ids, clocks and where merges cut. */
class OptimizationsTest {
    static final int SEEDS = Integer.getInteger("seeds", 40);

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void giveTheSameOutput(int seed, @TempDir Path folder) throws IOException {
        var random = new RandomFlow(seed, folder);
        Map<String, List<String>> plain = run(random, options -> options.withSwitches(Set.of(TestSwitch.UNOPTIMIZED)));

        assertThat(plain.values().stream().mapToInt(List::size).sum()).isPositive();
        assertThat(run(random, options -> options)).as("optimized, %s", random).isEqualTo(plain);
        assertThat(run(random, options -> options.withMemoryBudget(1).withSwitches(Set.of(TestSwitch.SINGLE_BATCHES))))
                .as("one at a time with no memory, %s", random)
                .isEqualTo(plain);
    }

    static Map<String, List<String>> run(RandomFlow random, UnaryOperator<EngineOptions> options) {
        try (var flow = TestFlow.of(random.group()).withOptions(options).start()) {
            random.batches().forEach(batch -> flow.feed("in", batch));
            flow.finish();
            var output = new TreeMap<String, List<String>>();
            for (String port : random.ports())
                output.put(
                        port,
                        flow.at(port).stream().map(OptimizationsTest::describe).toList());
            for (String port : random.mergedPorts())
                output.put(
                        port,
                        flow.texts(port).stream()
                                .flatMap(String::lines)
                                .sorted()
                                .toList());
            return output;
        }
    }

    static String describe(FlowFile file) {
        var attributes = new TreeMap<>(file.attributes());
        byte[] bytes = Samples.bytes(file).toArray();
        String content = new String(bytes, StandardCharsets.ISO_8859_1);
        // An Avro file's sync marker, its last 16 bytes, is an id too.
        if (content.startsWith("Obj\u0001")) content = content.replace(content.substring(content.length() - 16), "");
        return (attributes + " " + content).replaceAll("\\p{XDigit}{8}-[-\\p{XDigit}]{27}", "id");
    }
}
