package dev.millrace.kafka.nifi1;

import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.kafka.ConsumeKafka;
import dev.millrace.kafka.RecordPacker;
import org.jspecify.annotations.Nullable;

/**
 * ConsumeKafka under the name and settings that it has in NiFi 1, with its connection on the step. It makes a FlowFile of
 * each message, or joins many with a demarcator.
 */
@Component(
        nifi = Names.CONSUME + "_2_6",
        formerly = {
            Names.CONSUME + "_2_0",
            Names.CONSUME + "_1_0",
            Names.CONSUME + "_0_11",
            Names.CONSUME + "_0_10",
            Names.CONSUME,
            Names.CONSUME + "2CDP"
        },
        bundle = Names.BUNDLE,
        routes = "success: The messages.")
public final class ConsumeKafka_2_6 extends ConsumeKafka {
    /** @param demarcator What to put between messages. Without one, each is a FlowFile of its own. */
    public record Settings(
            @Include ConsumerSettings consumer,

            @Property(value = "Message Demarcator", nifi23 = "message-demarcator", environment = true) @Nullable
            String demarcator) {}

    public ConsumeKafka_2_6(Settings settings) {
        super(
                settings.consumer()
                        .current(
                                settings.demarcator() == null ? Strategy.FLOW_FILE : Strategy.DEMARCATOR,
                                settings.demarcator(),
                                RecordPacker.Settings.NONE),
                settings.consumer().dialect());
    }
}
