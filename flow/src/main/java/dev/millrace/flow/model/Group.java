package dev.millrace.flow.model;

import dev.millrace.api.setting.DataSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A process group.
 *
 * @param parameterContext the name of its context; as in NiFi, the groups inside it do not inherit that
 * @param variables NiFi 1's variables, which the groups inside it do inherit
 */
public record Group(
        Header header,
        Options options,
        @Nullable String parameterContext,
        Map<String, String> variables,
        List<Element> elements)
        implements Element {

    public static final Option<Engine> ENGINE =
            new Option<>("Execution Engine", "executionEngine", Engine.class, "INHERITED");
    public static final Option<Duration> TIMEOUT =
            new Option<>("Stateless Flow Timeout", "statelessFlowTimeout", Duration.class, "1 min");
    public static final Option<Integer> MAX_TASKS =
            new Option<>("Max Concurrent Tasks", "maxConcurrentTasks", Integer.class, "1");
    public static final Option<Concurrency> CONCURRENCY =
            new Option<>("FlowFile Concurrency", "flowFileConcurrency", Concurrency.class, "UNBOUNDED");
    public static final Option<Outbound> OUTBOUND =
            new Option<>("Outbound Policy", "flowFileOutboundPolicy", Outbound.class, "STREAM_WHEN_AVAILABLE");
    /** Millrace's own: provenance keeps the content of every event here and in the groups inside. */
    public static final Option<Boolean> KEEP_ALL_CONTENT =
            new Option<>("Keep All Content", "keepAllContent", Boolean.class, "false");

    /** Millrace's own: where a stateless group's source puts a message that always makes it roll back. */
    public static final Option<String> DEAD_LETTER_TOPIC =
            new Option<>("Dead Letter Topic", "deadLetterTopic", String.class, "");
    /** The versioned flow that it is a copy of, as {@code bucket/flow/version}. */
    public static final Option<String> REGISTRY_FLOW =
            new Option<>("Registry Flow", "versionedFlowCoordinates", String.class, "");

    // What a connection starts with when it is drawn here.
    public static final Option<Long> DEFAULT_MAX_COUNT = new Option<>(
            "Default Back Pressure Object Threshold", "defaultBackPressureObjectThreshold", Long.class, "10000");
    public static final Option<DataSize> DEFAULT_MAX_SIZE = new Option<>(
            "Default Back Pressure Size Threshold", "defaultBackPressureDataSizeThreshold", DataSize.class, "1 GB");
    public static final Option<Duration> DEFAULT_EXPIRY =
            new Option<>("Default FlowFile Expiration", "defaultFlowFileExpiration", Duration.class, "0 sec");

    public static final List<Option<?>> OPTIONS = List.of(
            Option.STATE,
            ENGINE,
            TIMEOUT,
            MAX_TASKS,
            CONCURRENCY,
            OUTBOUND,
            KEEP_ALL_CONTENT,
            DEAD_LETTER_TOPIC,
            DEFAULT_MAX_COUNT,
            DEFAULT_MAX_SIZE,
            DEFAULT_EXPIRY);

    public enum Engine {
        INHERITED,
        STANDARD,
        STATELESS
    }

    public enum Concurrency {
        UNBOUNDED,
        SINGLE_FLOWFILE_PER_NODE,
        SINGLE_BATCH_PER_NODE
    }

    public enum Outbound {
        STREAM_WHEN_AVAILABLE,
        BATCH_OUTPUT
    }

    public Group {
        variables = Ordered.copy(variables);
        elements = List.copyOf(elements);
    }

    public static Group of(String name, Element... elements) {
        return new Group(Header.named(name), Options.DEFAULTS, null, Map.of(), List.of(elements));
    }

    /** The elements of one kind, such as {@code all(ProcessorSpec.class)}, without those of inner groups. */
    public <E extends Element> List<E> all(Class<E> kind) {
        var found = new ArrayList<E>();
        for (Element element : elements) {
            if (kind.isInstance(element)) found.add(kind.cast(element));
        }
        return found;
    }

    /** Adds elements. One with the id of an element that is already here takes its place. */
    public Group with(Element... changed) {
        var byId = new LinkedHashMap<String, Element>();
        for (Element element : elements) byId.put(element.id(), element);
        for (Element element : changed) byId.put(element.id(), element);
        return new Group(header, options, parameterContext, variables, List.copyOf(byId.values()));
    }

    public Group withElements(List<Element> changed) {
        return new Group(header, options, parameterContext, variables, changed);
    }

    public Group with(Option<?> option, String text) {
        return new Group(header, options.with(option, text), parameterContext, variables, elements);
    }

    public Group withVariables(Map<String, String> changed) {
        return new Group(header, options, parameterContext, changed, elements);
    }

    public Group stateless() {
        return with(ENGINE, Engine.STATELESS.name());
    }

    public Group withParameterContext(@Nullable String name) {
        return new Group(header, options, name, variables, elements);
    }

    public Group withVariable(String name, String value) {
        return new Group(header, options, parameterContext, Ordered.with(variables, name, value), elements);
    }
}
