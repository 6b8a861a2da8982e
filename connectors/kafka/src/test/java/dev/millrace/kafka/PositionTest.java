package dev.millrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class PositionTest {
    @Test
    void readsEachForm() {
        assertThat(Position.parse(" Earliest ")).isEqualTo(new Position.Earliest());
        assertThat(Position.parse("90 min ago")).isEqualTo(new Position.Ago(Duration.ofMinutes(90)));
        assertThat(Position.parse("2026-03-01T14:30+05:30"))
                .isEqualTo(new Position.At(Instant.parse("2026-03-01T09:00:00Z")));
        assertThat(Position.parse("2026-03-01"))
                .isEqualTo(Position.parse("2026-03-01 00:00"))
                .isEqualTo(new Position.At(LocalDateTime.of(2026, 3, 1, 0, 0)
                        .atZone(ZoneId.systemDefault())
                        .toInstant()));
        assertThat(Position.parse("0=5, a.b:1 = 7"))
                .isEqualTo(new Position.Offsets(
                        List.of(new Position.Offset(null, 0, 5), new Position.Offset("a.b", 1, 7))));
    }

    @Test
    void anyTextIsReadOrRefusedWithAMessage() {
        var random = new Random(4);
        List<String> pieces = List.of(
                "0",
                "12",
                "999999999999",
                "-",
                ",",
                ":",
                "=",
                " ",
                "T",
                "Z",
                "\n",
                "(",
                "a",
                " ago",
                " in turn",
                "2026-03-01");
        List<Function<String, ?>> parsers = List.of(Position::parse, PartitionList::parse, ReservedPartitions::parse);
        int refused = 0;
        for (int i = 0; i < 6_000; i++) {
            String text = random.ints(random.nextInt(7), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            try {
                assertThat(parsers.get(i % parsers.size()).apply(text)).isNotNull();
            } catch (BadDataException e) {
                assertThat(e).message().isNotBlank();
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 5_999);
    }
}
