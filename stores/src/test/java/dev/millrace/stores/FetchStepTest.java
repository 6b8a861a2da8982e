package dev.millrace.stores;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Severity;
import dev.millrace.engine.Bulletin;
import dev.millrace.testkit.Outcome;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class FetchStepTest {
    private static final String TEXT = "0123456789".repeat(3);

    /** Fetches {@link #TEXT}. Each stream gives {@code each} bytes, none past {@code last}, and then breaks or just ends. */
    public static final class FetchDigits extends FetchStep {
        private @Nullable Context context;

        public FetchDigits() {
            super("size");
        }

        @Override
        public void start(Context started) {
            context = started;
        }

        @Override
        protected Download find(FlowFile file) throws IOException {
            if (file.attribute("each") == null)
                throw new StoreException(StoreException.Kind.NOT_FOUND, "It is not there.", null);
            return new Digits(file, requireNonNull(context));
        }
    }

    private record Digits(FlowFile file, Context context) implements Download {
        @Override
        public String address() {
            return "digits://";
        }

        @Override
        public long size() {
            return number("size", TEXT.length());
        }

        @Override
        public InputStream from(long offset) {
            context.log(Severity.INFO, "from " + offset);
            int end = Math.min((int) offset + number("each", 0), number("last", TEXT.length()));
            boolean breaks = end < number("breaks before", 0);
            var bytes =
                    new ByteArrayInputStream(TEXT.substring((int) offset, end).getBytes(UTF_8));
            return new FilterInputStream(bytes) {
                @Override
                public int read(byte[] target, int at, int length) throws IOException {
                    if (breaks && available() == 0) throw new IOException("Connection reset");
                    return super.read(target, at, length);
                }
            };
        }

        @Override
        public Optional<Runnable> completion() {
            return Optional.of(() -> context.log(Severity.INFO, "completed"));
        }

        private int number(String attribute, int otherwise) {
            String text = file.attribute(attribute);
            return text == null ? otherwise : Integer.parseInt(text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"30", "-1"})
    void goesOnWhereAConnectionBroke(String size) {
        Outcome outcome = fetch("each", "12", "breaks before", "30", "size", size);

        assertThat(outcome.texts("success")).containsExactly(TEXT);
        assertThat(outcome.logs())
                .extracting(Bulletin::message)
                .containsExactly("from 0", "from 12", "from 24", "completed");
    }

    @Test
    void goesOnAfterShortStreamsWhileTheyBringSomething() {
        assertThat(fetch("each", "1").texts("success")).containsExactly(TEXT);
    }

    @Test
    void neverPassesOnLessThanTheWhole() {
        Outcome outcome = fetch("each", "30", "last", "20");

        assertWaits(outcome, "Cannot read digits://: it ended after 20 of 30 bytes.");
    }

    @Test
    void aFailureAfterTheLastByteStartsItAnew() {
        Outcome outcome = fetch("each", "30", "breaks before", "31");

        assertWaits(outcome, "Cannot read digits://: Connection reset.");
        assertThat(outcome.logs()).extracting(Bulletin::message).containsOnly("from 0");
    }

    @Test
    void whatIsNotThereFails() {
        assertThat(fetch().only("failure").attribute(Output.FAILURE_REASON)).isEqualTo("It is not there.");
    }

    @Test
    void aCallTakesLittleMoreThanACrashShouldRepeat() {
        FlowFile large = flowFile("size", "100000000");

        assertThat(new FetchDigits().takes(List.of(large, flowFile("size", "much"), large, large)))
                .isEqualTo(3);
    }

    private static void assertWaits(Outcome outcome, String message) {
        assertThat(outcome.sent().values()).allMatch(List::isEmpty);
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().getFirst()).contains(message);
        assertThat(outcome.logs()).extracting(Bulletin::message).doesNotContain("completed");
    }

    private static Outcome fetch(String... attributes) {
        return assertThatProcessor(FetchDigits.class)
                .given(flowFile(attributes))
                .run();
    }
}
