package dev.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.flow.ScheduleEndpoints;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScheduleEndpointsTest {
    @Test
    void showsTheNextFiringsOrWhatIsWrong(@TempDir Path folder) throws IOException {
        try (var server = TestServer.start(folder)) {
            Client client = server.as(Role.VIEWER);
            var options = Map.of("Schedules", "new year: 0 0 8 1 1 ? 2099", "Schedule Time Zone", "Asia/Tokyo");
            assertThat(client.post("/api/schedules/firings", Map.of("options", options))
                            .as(ScheduleEndpoints.FiringList.class)
                            .firings())
                    .containsExactly(
                            new ScheduleEndpoints.FiringView("new year", Instant.parse("2098-12-31T23:00:00Z")));
            assertThat(client.post("/api/schedules/firings", Map.of("options", Map.of("Schedule Time Zone", "Mars")))
                            .refusal(400))
                    .contains("there is no time zone \"Mars\"");
        }
    }
}
