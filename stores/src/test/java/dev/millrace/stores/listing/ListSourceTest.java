package dev.millrace.stores.listing;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

public class ListSourceTest {
    /** Lists so many numbers, each with itself as its time. */
    public static final class ListNumbers extends ListSource {
        public record Settings(
                @Property("Count") int count,
                @Property("Memory") int memory,
                @Include ListingSettings listing) {}

        private record Item(String key, long modified, String version) implements Listed {
            @Override
            public FlowFile describe(FlowFile empty) {
                return empty.with("n", key);
            }

            @Override
            public DataRecord toRecord() {
                return DataRecord.of(SCHEMA, modified);
            }
        }

        private static final Schema SCHEMA = new Schema(List.of(Field.required("n", Type.Simple.LONG)));

        private final Settings settings;

        public ListNumbers(Settings settings) {
            super(settings.listing());
            this.settings = settings;
        }

        @Override
        protected String place() {
            return "numbers";
        }

        @Override
        protected int memory() {
            return settings.memory();
        }

        @Override
        protected void list(Entries entries) throws IOException {
            // A prime stride visits each once, out of order.
            for (long i = 0; i < settings.count(); i++) {
                long number = i * 7919 % settings.count();
                entries.add(new Item("" + number, number, ""));
            }
        }
    }

    @Test
    void listsEachOnceThoughItRemembersOnlySome() {
        Outcome outcome = assertThatProcessor(ListNumbers.class)
                .with("Count", "1000")
                .with("Memory", "100")
                .run();
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("n"))
                .isEqualTo(IntStream.range(0, 1000).mapToObj(Integer::toString).toList());
        assertThat(outcome.state()).hasSizeLessThan(110);
        assertThat(outcome.bulletins()).singleElement().asString().contains("more than 100 entries");
    }

    @Test
    @Tag("slow")
    void aLargeListingIsCompleteAndIsSentOnce() {
        Outcome outcome = assertThatProcessor(ListNumbers.class)
                .with("Count", "300000")
                .with("Memory", "250000")
                .withService("Record Writer", JsonRecordSetWriter.class)
                .run();
        assertThat(outcome.only("success").attribute("record.count")).isEqualTo("300000");
    }
}
