package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

class ByteTextTest {
    @Test
    void givesAnyHeadersBack() {
        var random = new Random(11);
        for (int round = 0; round < 2_000; round++) {
            var headers = new ArrayList<Header>();
            for (int count = random.nextInt(5); count > 0; count--) {
                byte[] value = random.nextInt(4) == 0 ? null : new byte[random.nextInt(4)];
                if (value != null) random.nextBytes(value);
                headers.add(new RecordHeader("h" + random.nextInt(3), value));
            }
            headers.sort(Comparator.comparing(Header::key));
            ByteText text = List.of(ByteText.UTF8, ByteText.HEX, new ByteText(StandardCharsets.UTF_16))
                    .get(round % 3);

            assertThat(text.toHeaders(text.toText(headers, name -> true, ""), name -> true))
                    .isEqualTo(headers);
        }
    }

    @Test
    void anEditedTextWinsOverItsRawCopy() {
        Map<String, String> named =
                ByteText.UTF8.toText(List.of(new RecordHeader("h", new byte[] {-1})), name -> true, "");
        assertThat(named).containsEntry("kafka.raw.h", "ff");
        named.put("h", "new");

        assertThat(ByteText.UTF8.toHeaders(named, name -> true)).containsExactly(new RecordHeader("h", bytes("new")));
    }
}
