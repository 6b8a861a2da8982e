package com.example.cards;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.flowFile;
import static dev.millrace.testkit.ProcessorAssert.to;

import org.junit.jupiter.api.Test;

class CheckCardNumberTest {
    @Test
    void sortsNumbersByTheirCheckDigit() {
        var good = flowFile("card", "4242 4242 4242 4242");
        var mistyped = flowFile("card", "4242 4242 4242 4243");
        var missing = flowFile();
        assertThatProcessor(CheckCardNumber.class)
                .with("Card Number", "${card}")
                .given(good, mistyped, missing)
                .sendsExactly(to("valid", good.with("card.last4", "4242")), to("invalid", mistyped, missing));
    }

    @Test
    void needsANumber() {
        assertThatProcessor(CheckCardNumber.class).isRefused("Card Number", "it is required");
    }
}
