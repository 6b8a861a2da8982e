package dev.millrace.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Bytes;
import dev.millrace.api.setting.Secret;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SealTest {
    final Seal seal = new Seal("one", new Secret("a secret of some length"));
    final byte[] sealed = seal.close("here", Bytes.of("card 4111".getBytes(UTF_8)));

    @Test
    void opensOnAnotherNodeOfTheClusterAndNowhereElse() {
        assertThat(new String(sealed, UTF_8)).doesNotContain("4111");
        assertThat(new Seal("one", new Secret("a secret of some length"))
                        .open("here", sealed)
                        .text())
                .isEqualTo("card 4111");
        assertThat(seal.open("there", sealed)).isNull();
        assertThat(new Seal("two", new Secret("a secret of some length")).open("here", sealed))
                .isNull();
    }

    @Test
    void refusesEveryChangedByteAndEveryCut() {
        for (int i = 0; i < sealed.length; i++) {
            byte[] changed = sealed.clone();
            changed[i] ^= 1;
            assertThat(seal.open("here", changed)).isNull();
            assertThat(seal.open("here", Arrays.copyOf(sealed, i))).isNull();
        }
    }
}
