package dev.millrace.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockStreamTest {
    private final Random random = new Random(7);

    private byte[] text(int length) {
        var text = new byte[length];
        for (int i = 0; i < length; i++) text[i] = (byte) ('a' + random.nextInt(3));
        return text;
    }

    /** In one write, which Hadoop makes one block of many chunks. */
    private static byte[] packed(Codec codec, byte[] plain) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (OutputStream out = codec.in(new Configuration(false)).createOutputStream(bytes)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }

    private static byte[] unpacked(Codec codec, byte[] packed) throws IOException {
        return new BlockStream(new ByteArrayInputStream(packed), codec).readAllBytes();
    }

    @ParameterizedTest
    @EnumSource(names = {"LZ4", "SNAPPY"})
    void readsWhatHadoopWrites(Codec codec) throws IOException {
        for (int length : new int[] {0, 1, 5000, 700_000}) {
            byte[] plain = text(length);
            assertThat(unpacked(codec, packed(codec, plain))).isEqualTo(plain);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LZ4", "SNAPPY"})
    void noticesEveryCutAndSurvivesDamage(Codec codec) throws IOException {
        byte[] whole = packed(codec, text(300));
        for (int length = 1; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> unpacked(codec, cut)).hasMessage("It is cut short");
        }
        for (int round = 0; round < 500; round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                assertThat(unpacked(codec, damaged)).hasSize(300);
            } catch (IOException e) {
                assertThat(e.getMessage()).isNotBlank();
            }
        }
    }
}
