package dev.millrace.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttributesTest {
    /** Many FlowFiles go through the same steps, some of them skipping a step or removing a value. */
    @Test
    void behavesAsAMapWhateverTheLayers() {
        var random = new Random(7);
        for (int flow = 0; flow < 50; flow++) {
            List<AttributeNames> steps =
                    Stream.generate(() -> names(random)).limit(60).toList();
            for (int file = 0; file < 8; file++) {
                Attributes attributes = Attributes.NONE;
                var model = new LinkedHashMap<String, String>();
                for (AttributeNames names : steps) {
                    if (random.nextInt(40) == 0) continue;
                    var values = new Object[names.size()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = random.nextInt(100) == 0 ? null : "v" + random.nextInt();
                        if (values[i] == null) model.remove(names.get(i));
                        else model.put(names.get(i), (String) values[i]);
                    }
                    attributes = attributes.with(names, values);
                    String asked = "name" + random.nextInt(45);
                    assertThat(attributes.get(asked)).isEqualTo(model.get(asked));
                }
                assertThat(attributes.toMap()).containsExactlyEntriesOf(model);
            }
        }
    }

    private static AttributeNames names(Random random) {
        int count = random.nextInt(10) == 0 ? 20 : random.nextInt(4);
        return AttributeNames.of(
                random.ints(count, 0, 40).mapToObj(number -> "name" + number).toList());
    }
}
