package dev.millrace.processors.bytes;

import static dev.millrace.processors.Checks.reasonOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashTest {
    private static final FlowFile ABC = textFile("abc");

    @ParameterizedTest
    @CsvSource({
        "SHA-256, ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
        "SHA-512/224, 4634270f707b6a54daae7530460842e20e37ed265ceee9a43e8924aa",
        "SHA3-224, e642824c3f8cf24ad09234ee7d3c766fc9a3a5168d0c94ad73b46fdf",
        "BLAKE2-160, 384264f676f39536840523f284921cdc68b6846b"
    })
    void namesTheAttributeAfterTheAlgorithm(String algorithm, String hash) {
        assertThatProcessor(CryptographicHashContent.class)
                .with("hash_algorithm", algorithm)
                .given(ABC)
                .sendsExactly(to("success", ABC.with("content_" + algorithm, hash)));
    }

    @Test
    void failsEmptyContentIfAsked() {
        assertThat(reasonOf(
                        assertThatProcessor(CryptographicHashContent.class).with("Fail When Content Empty", "true"),
                        textFile("")))
                .startsWith("The content is empty");
    }

    @Test
    void theOlderProcessorHasOtherDefaults() {
        assertThatProcessor(HashContent.class)
                .given(ABC)
                .sendsExactly(to("success", ABC.with("hash.value", "900150983cd24fb0d6963f7d28e17f72")));
    }
}
