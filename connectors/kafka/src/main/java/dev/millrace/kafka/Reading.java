package dev.millrace.kafka;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import org.jspecify.annotations.Nullable;

/**
 * @param partitions The partitions to read in each topic, such as {@code 0, 2, 5-7}, in place of those that the group
 *     would hand out. If several members of the group choose the same one, the first reads it and the others stand by.
 * @param startFrom Where to begin in a partition for which the group has no offset yet, in place of Auto Offset Reset: a
 *     time ({@code 2026-03-01T09:00:00Z}, {@code 2 hours ago}) or offsets ({@code 0=1500, orders:1=1200}).
 * @param commitMode Whether the consumer waits for each commit of offsets. It has no bearing on those in a transaction.
 */
public record Reading(
        @Property(value = "Partitions", since = Property.Since.MILLRACE, environment = true) @Nullable
        PartitionList partitions,

        @Property(value = "Start From", since = Property.Since.MILLRACE, environment = true) @Nullable
        Position startFrom,

        @Property(value = "Commit Mode", since = Property.Since.MILLRACE) @Default("SYNCHRONOUS")
        CommitMode commitMode) {

    /** How offsets are committed once their messages are safe. */
    public enum CommitMode {
        /** The consumer waits for the broker's answer. */
        @Choice("Synchronous")
        SYNCHRONOUS,
        /** It reads on meanwhile, so a crash can repeat a little more. It still waits before it gives up a partition. */
        @Choice("Asynchronous")
        ASYNCHRONOUS
    }

    Reading with(PartitionList assigned) {
        return new Reading(assigned, startFrom, commitMode);
    }

    /** Whether there is no partition to read here, as on a spare machine. */
    boolean isOfNothing() {
        return partitions != null && partitions.numbers().isEmpty();
    }

    void check(Topics topics, HostPartitions hosts) {
        boolean byHost = !hosts.byHost().isEmpty();
        if (partitions != null && byHost)
            throw new SettingException("Partitions", "partitions are also given by host. Remove one of the two.");
        if (isOfNothing()) throw new SettingException("Partitions", "it names no partition. Write some, or remove it.");
        if ((partitions != null || byHost) && topics.pattern() != null) {
            throw new SettingException(
                    "Topic Format", "partitions can be chosen only in topics that are named. Set it to names.");
        }
        if (!(startFrom instanceof Position.Offsets given)) return;
        for (Position.Offset offset : given.offsets()) {
            if (offset.topic() != null && !topics.include(offset.topic())) {
                throw new SettingException(
                        "Start From", "the step does not read the topic \"" + offset.topic() + "\". Correct the name.");
            }
        }
    }
}
