package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SplitterTest {
    @Test
    void cutsAsStringSplitDoes() throws IOException {
        var random = new Random(7);
        for (int round = 0; round < 300; round++) {
            String demarcator = letters(random, 1 + random.nextInt(round % 3 == 0 ? 14 : 3));
            String content = letters(random, random.nextInt(round % 3 == 0 ? 100_000 : 50));
            var parts = new ArrayList<String>();
            var splitter = new Splitter(new ByteArrayInputStream(bytes(content)), bytes(demarcator), 1 << 20);
            while (splitter.advance()) parts.add(text(splitter.part()));

            assertThat(parts)
                    .isEqualTo(Stream.of(content.split(demarcator))
                            .filter(part -> !part.isEmpty())
                            .toList());
        }
    }

    @Test
    void givesUpOnAnEndlessPart() {
        var endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                Arrays.fill(target, offset, offset + length, (byte) 'x');
                return length;
            }
        };
        assertThatThrownBy(new Splitter(endless, bytes("\n"), 1 << 20)::advance)
                .hasMessageStartingWith("message 1 is larger than the \"Max Request Size\" of 1 MB.");
    }

    private static String letters(Random random, int count) {
        return random.ints(count, 'a', 'c')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
