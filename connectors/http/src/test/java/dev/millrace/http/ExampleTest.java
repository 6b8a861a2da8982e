package dev.millrace.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.yaml.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ExampleTest {
    @Test
    void theTriggerAnswersRealCalls() throws IOException {
        Path file = Path.of("../../examples/http-trigger/flow.yaml");
        Flow flow = YamlReader.read(
                file, Files.readString(file).replace("port: 8085", "port: 0").getBytes(UTF_8));
        try (var served = new Served(flow)) {
            assertThat(served.post("/start", "{\"schedule\":\"nightly\"}").statusCode())
                    .isEqualTo(202);
            assertThat(served.post("/start", "{\"job\":\"orders\",\"source\":{\"table\":\"order_lines\"}}")
                            .statusCode())
                    .isEqualTo(202);
            assertThat(served.post("/start", "nightly").body()).isEqualTo("Send JSON with \"schedule\" or \"job\".");
            assertThat(served.flow.finish().logs()).hasSize(2).asString().contains("nightly", "order_lines");
        }
    }
}
