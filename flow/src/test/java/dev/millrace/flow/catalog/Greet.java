package dev.millrace.flow.catalog;

import dev.millrace.api.Expression;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.flow.Samples;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Greets each FlowFile. It writes {@code ${name}} &amp; more:
 *
 * <ul>
 *   <li>one
 *   <li>two
 * </ul>
 */
@Component(nifi = "org.example.nifi.Greeting", formerly = "org.example.old.Hello_1_0")
public record Greet(Settings settings) implements Samples.Passing {
    /** What was said. */
    @Writes
    static final String SAID = "greeting.said";

    /**
     * @param tone How warmly
     *     to greet.
     * @param key Signs the greeting.
     * @param extras Attributes to add.
     */
    @NoEffect(value = "Buffer", because = "Buffers size themselves.")
    @Unsupported(value = "Shout", advice = "Be polite.")
    public record Settings(
            @Property(value = "Tone", formerly = "tone") @Default("WARM")
            Tone tone,

            @Property(value = "Key", environment = true)
            @When(property = "Tone", is = "COOL", required = true)
            @Nullable
            Secret key,

            @Dynamic SequencedMap<String, Expression<String>> extras) {}

    public enum Tone {
        /** With a smile. */
        @Choice(value = "warm", label = "Warm")
        WARM,
        @Choice("cool")
        COOL
    }
}
