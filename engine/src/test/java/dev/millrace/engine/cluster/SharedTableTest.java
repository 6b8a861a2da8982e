package dev.millrace.engine.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.SharedMap.Eviction;
import dev.millrace.api.SharedMap.Swap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedTableTest {
    final Map<String, String> stored = new HashMap<>();

    @ParameterizedTest
    @CsvSource({"OLDEST,a", "LONGEST_UNUSED,b", "LEAST_USED,c"})
    void theStrategySaysWhichEntryGoes(Eviction eviction, String gone) {
        SharedTable table = open();
        table.swap(List.of(Swap.set("a", "1"), Swap.set("b", "2"), Swap.set("c", "3")), 3, eviction);
        table.get(List.of("b", "b", "c", "a", "a"));
        table.swap(List.of(Swap.set("d", "4")), 3, eviction);

        assertThat(open().get(List.of("a", "b", "c", "d"))).hasSize(3).doesNotContainKey(gone);
    }

    @Test
    void theOrderOfWritesOutlastsARestart() {
        open().swap(List.of(Swap.set("z", "1"), Swap.set("y", "2:2")), 2, Eviction.OLDEST);
        open().swap(List.of(Swap.set("x", "3")), 2, Eviction.OLDEST);
        assertThat(open().get(List.of("x", "y", "z"))).isEqualTo(Map.of("x", "3", "y", "2:2"));
    }

    private SharedTable open() {
        return new SharedTable(
                "cache",
                id -> stored,
                changes -> changes.forEach(change -> stored.compute(change.key(), (key, old) -> change.value())));
    }
}
