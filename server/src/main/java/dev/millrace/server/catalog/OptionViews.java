package dev.millrace.server.catalog;

import dev.millrace.flow.catalog.Description;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.server.catalog.PropertyView.ChoiceView;
import dev.millrace.server.flow.ElementKind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Describes the framework's settings. */
final class OptionViews {
    static final List<ChoiceView> PRIORITIZERS = List.of(
            new ChoiceView(
                    "FirstInFirstOutPrioritizer", "First in, first out", "In the order in which they were queued."),
            new ChoiceView("OldestFlowFileFirstPrioritizer", "Oldest first", "What came into the flow first."),
            new ChoiceView("NewestFlowFileFirstPrioritizer", "Newest first", "What came into the flow last."),
            new ChoiceView("PriorityAttributePrioritizer", "By priority", "The lowest `priority` attribute first."));

    private static final Map<Option<?>, String> HELP = Map.ofEntries(
            Map.entry(Option.STATE, "What is disabled cannot be started, and is not checked."),
            Map.entry(
                    Option.CONCURRENT_TASKS,
                    "How many calls with an outside effect may be under way at once. Above one, order is not kept. A step without effects uses all cores anyway."),
            Map.entry(Option.BULLETIN_LEVEL, "The least severe message that makes a bulletin."),
            Map.entry(
                    ProcessorSpec.STRATEGY,
                    "Whether the Run Schedule is a pause between firings or a cron expression."),
            Map.entry(
                    ProcessorSpec.RUN_SCHEDULE,
                    "The pause between firings, `0 sec` for as often as there is work; or a cron expression."),
            Map.entry(ProcessorSpec.SCHEDULES, "Named schedules, a line for each, in place of the Run Schedule."),
            Map.entry(
                    ProcessorSpec.TIME_ZONE,
                    "The zone of cron expressions and named schedules, such as `Europe/Paris`. The machine's, if empty."),
            Map.entry(ProcessorSpec.OVERLAP, "What a firing does while the work of the one before is still under way."),
            Map.entry(ProcessorSpec.MISSED, "What becomes of firings that were due while Millrace was down."),
            Map.entry(ProcessorSpec.EXECUTION, "Which nodes of a cluster run it."),
            Map.entry(
                    ProcessorSpec.RUN_DURATION,
                    "NiFi's batching, in milliseconds. Millrace batches by itself, so this has no effect."),
            Map.entry(ProcessorSpec.PENALTY, "How long a penalized FlowFile waits."),
            Map.entry(ProcessorSpec.YIELD, "How long the step pauses when it cannot go on."),
            Map.entry(
                    ProcessorSpec.RETRY_COUNT,
                    "How often a FlowFile is tried again before it takes a relationship that is retried."),
            Map.entry(ProcessorSpec.BACKOFF, "Whether only the FlowFile waits before a retry, or the whole step."),
            Map.entry(ProcessorSpec.MAX_BACKOFF, "The wait doubles with each retry, up to this."),
            Map.entry(
                    Connection.MAX_COUNT, "The step before it pauses while this many FlowFiles wait. 0 for no limit."),
            Map.entry(
                    Connection.MAX_SIZE,
                    "The step before it pauses while this much content waits. `0 B` for no limit."),
            Map.entry(Connection.EXPIRY, "FlowFiles that are older than this are dropped. `0 sec` for never."),
            Map.entry(Connection.BALANCING, "How FlowFiles are shared among the nodes of a cluster."),
            Map.entry(
                    Connection.BALANCING_ATTRIBUTE,
                    "FlowFiles with the same value of this attribute go to the same node."),
            Map.entry(Connection.COMPRESSION, "What is compressed on its way between nodes."),
            Map.entry(Connection.LABEL_INDEX, "Which bend carries the label."),
            Map.entry(Port.ROLE, "Data that reaches a failure port of a stateless group rolls its run back."),
            Map.entry(Port.REMOTE, "NiFi's site-to-site, which Millrace does not support."),
            Map.entry(
                    Group.ENGINE,
                    "A stateless group commits a run as a whole, or rolls all of it back. From Kafka to Kafka, that is exactly once."),
            Map.entry(Group.TIMEOUT, "A stateless run that takes longer is rolled back."),
            Map.entry(Group.MAX_TASKS, "NiFi's limit on stateless runs at once. Millrace overlaps runs by itself."),
            Map.entry(Group.CONCURRENCY, "How much may enter the group before all that is in it has left."),
            Map.entry(
                    Group.OUTBOUND,
                    "Whether output leaves as it is made, or once all of it is ready. It applies only with a FlowFile Concurrency."),
            Map.entry(Group.KEEP_ALL_CONTENT, "Provenance keeps the content of every event here, whatever the rate."),
            Map.entry(
                    Group.DEAD_LETTER_TOPIC, "Where the source puts a message that always makes the group roll back."),
            Map.entry(Group.DEFAULT_MAX_COUNT, "What a connection that is drawn here starts with."),
            Map.entry(Group.DEFAULT_MAX_SIZE, "What a connection that is drawn here starts with."),
            Map.entry(Group.DEFAULT_EXPIRY, "What a connection that is drawn here starts with."));

    private static final Map<Option<?>, PropertyView.ConditionView> CONDITIONS = Map.of(
            Connection.BALANCING_ATTRIBUTE, when(Connection.BALANCING, Connection.Balancing.PARTITION_BY_ATTRIBUTE),
            Connection.COMPRESSION,
                    when(
                            Connection.BALANCING,
                            Connection.Balancing.PARTITION_BY_ATTRIBUTE,
                            Connection.Balancing.ROUND_ROBIN,
                            Connection.Balancing.SINGLE_NODE),
            Group.TIMEOUT, when(Group.ENGINE, Group.Engine.STATELESS),
            Group.DEAD_LETTER_TOPIC, when(Group.ENGINE, Group.Engine.STATELESS),
            Group.MAX_TASKS, when(Group.ENGINE, Group.Engine.STATELESS));

    private OptionViews() {}

    static List<CatalogView.OptionsView> all() {
        return Stream.of(ElementKind.values())
                .map(kind -> new CatalogView.OptionsView(
                        kind, kind.options().stream().map(OptionViews::of).toList()))
                .toList();
    }

    private static PropertyView of(Option<?> option) {
        List<?> constants = option.type().isEnum() ? List.of(option.type().getEnumConstants()) : List.of();
        return new PropertyView(
                option.name(),
                HELP.getOrDefault(option, ""),
                kindOf(option),
                Description.Expressions.NONE,
                option.defaultText(),
                false,
                false,
                constants.stream()
                        .map(constant -> choice(((Enum<?>) constant).name()))
                        .toList(),
                Stream.ofNullable(CONDITIONS.get(option)).toList(),
                List.of());
    }

    private static ValueKind kindOf(Option<?> option) {
        if (option.equals(ProcessorSpec.RUN_SCHEDULE)) return ValueKind.SCHEDULE;
        return option.equals(ProcessorSpec.SCHEDULES) ? ValueKind.LONG_TEXT : ValueKind.of(option.type());
    }

    private static ChoiceView choice(String value) {
        String words = value.charAt(0) + value.substring(1).toLowerCase(Locale.ROOT);
        return new ChoiceView(value, words.replace('_', ' ').replace("flowfile", "FlowFile"), "");
    }

    private static PropertyView.ConditionView when(Option<?> option, Enum<?>... values) {
        return new PropertyView.ConditionView(
                option.name(), Stream.of(values).map(Enum::name).toList());
    }
}
