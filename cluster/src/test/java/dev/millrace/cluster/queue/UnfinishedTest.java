package dev.millrace.cluster.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import org.junit.jupiter.api.Test;

class UnfinishedTest {
    @Test
    void keepsTheChunksOfEveryOpenTransferWithinWhatKafkaStores() {
        Unfinished open = Unfinished.NONE;
        for (int i = 0; i < 500; i++)
            open = open.with(new UUID(0, i).toString(), Long.MAX_VALUE / 2 + i, Long.MAX_VALUE);
        assertThat(open.toString()).hasSizeLessThan(4096);

        Unfinished rest =
                Unfinished.parse(open.toString()).without(each -> !each.getKey().equals("*"));
        assertThat(rest.keepFrom(Long.MAX_VALUE)).isEqualTo(Long.MAX_VALUE / 2 + 40);
        assertThat(Unfinished.parse("").keepFrom(7)).isEqualTo(7);
    }
}
