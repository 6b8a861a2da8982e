package dev.millrace.records.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlowFileStreamTest {
    private static final String MEMBER = "NiFiFF3\0\2\0\1k\0\1v\0\4uuid\0\1u\0\0\0\0\0\0\0\3abc";

    private static FlowFileStream stream(String bytes) {
        return FlowFileStream.version3(new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)));
    }

    @Test
    void passesOverContentThatIsNotRead() throws IOException {
        FlowFileStream stream = stream(MEMBER + MEMBER);

        assertThat(stream.next()).isEqualTo(new FlowFileStream.Member(Map.of("k", "v"), MEMBER.length() - 3, 3));
        assertThat(stream.next()).isEqualTo(new FlowFileStream.Member(Map.of("k", "v"), 2L * MEMBER.length() - 3, 3));
        assertThat(stream.next()).isNull();
    }

    @Test
    void refusesLengthsThatWouldFillTheHeap() {
        assertThatThrownBy(stream("NiFiFF3\0\1\377\377\177\377\377\377")::next)
                .hasMessageContaining("take more than 64 MB");
        assertThatThrownBy(stream("NiFiFF3\377\377\377\377\377\377")::next)
                .hasMessageContaining("4294967295 attributes");
    }

    @Test
    void saysWhichMemberIsDamaged() throws IOException {
        FlowFileStream stream = stream(MEMBER + "something else");
        stream.next();

        assertThatThrownBy(stream::next)
                .hasMessageStartingWith("FlowFile 2 of the package cannot be read: it does not start with NiFiFF3");
    }
}
