package dev.millrace.flow.diff;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.check.Secrets;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces a flow to what decides its behaviour. */
record Outline(Flow flow, Catalog catalog, Secrets secrets) {
    /** These place a label, or apply only to connections that are drawn later. */
    private static final Set<Option<?>> LAYOUT =
            Set.of(Connection.LABEL_INDEX, Group.DEFAULT_MAX_COUNT, Group.DEFAULT_MAX_SIZE, Group.DEFAULT_EXPIRY);

    Item root() {
        Item root = add(flow.root(), null);
        fill(root);
        return root;
    }

    /** What a group's properties can refer to, wherever it is declared. No variable or file is read. */
    Map<String, Value> parameters(Group group) {
        var contexts = new HashMap<String, ParameterContext>();
        for (ParameterContext context : flow.contexts()) contexts.putIfAbsent(context.name(), context);
        var values = new TreeMap<String, Value>();
        var pending =
                new ArrayList<>(Stream.ofNullable(group.parameterContext()).toList());
        while (!pending.isEmpty()) {
            ParameterContext context = contexts.remove(pending.removeLast());
            if (context == null) continue;
            for (Parameter parameter : context.parameters()) values.putIfAbsent(parameter.name(), valueOf(parameter));
            pending.addAll(context.inherited().reversed());
        }
        return values;
    }

    private Value valueOf(Parameter parameter) {
        Parameter.Source source = parameter.source();
        var parts = new ArrayList<String>();
        if (source != null && source.variable() != null) parts.add("env " + source.variable());
        if (source != null && source.file() != null) parts.add("file " + source.file());
        if (parameter.value() != null) parts.add(parameter.value());
        String text = (parts.isEmpty() ? "(no value)" : String.join(", or else ", parts))
                + (parameter.sensitive() ? " (sensitive)" : "");
        return Value.of(text, Value.typeSuggestedBy(parameter.name()), null)
                .secretIf(parameter.sensitive() || secrets.isSensitive(parameter.name()));
    }

    private Item add(Element element, @Nullable Item parent) {
        var item = new Item(element, parent, typeOf(element));
        List<? extends Element> inside = element instanceof Group group
                ? group.elements()
                : element instanceof RemoteGroup remote ? remote.ports() : List.of();
        for (Element inner : inside) {
            if (!(inner instanceof Connection || inner instanceof Label)) add(inner, item);
        }
        return item;
    }

    private String typeOf(Element element) {
        Configuration configuration = Secrets.configurationOf(element);
        if (configuration != null)
            return catalog.find(configuration.type()).map(ComponentType::name).orElse(configuration.shortType());
        return switch (element) {
            case Group group -> "process group";
            case RemoteGroup remote -> "remote process group";
            case Port port -> port.direction() == Port.Direction.INPUT ? "input port" : "output port";
            default -> "funnel";
        };
    }

    private void fill(Item item) {
        var settings = new LinkedHashMap<String, Value>();
        Configuration configuration = Secrets.configurationOf(item.element());
        if (configuration != null) settings.putAll(new PropertyValues(this, item, configuration).all());
        switch (item.element()) {
            case ProcessorSpec processor -> settings.putAll(scheduling(processor, item));
            case ServiceSpec service -> settings.putAll(options(service, ServiceSpec.OPTIONS));
            case Port port -> settings.putAll(options(port, Port.OPTIONS));
            case RemoteGroup remote -> settings.put("Targets", Value.text(remote.targets()));
            case Group group -> {
                settings.putAll(options(group, Group.OPTIONS));
                if (group.elements().isEmpty()) settings.putAll(options(group, List.of(Group.REGISTRY_FLOW)));
                group.variables()
                        .forEach((name, text) -> settings.put(
                                "variable " + name, Value.text(text).secretIf(secrets.isSensitive(name))));
                connect(item, group);
            }
            default -> {}
        }
        item.set(settings);
        item.children().forEach(this::fill);
    }

    private static Map<String, Value> scheduling(ProcessorSpec processor, Item item) {
        Map<String, Value> settings = options(processor, ProcessorSpec.OPTIONS);
        var terminated = new TreeSet<>(processor.terminated());
        for (Item.Link link : item.links()) {
            if (item.equals(link.from())) terminated.remove(link.route());
        }
        putNames(settings, "auto-terminated", terminated);
        putNames(settings, "retried", new TreeSet<>(processor.retried()));
        if (processor.retried().isEmpty()) {
            Stream.of(ProcessorSpec.RETRY_COUNT, ProcessorSpec.BACKOFF, ProcessorSpec.MAX_BACKOFF)
                    .forEach(option -> settings.remove(option.name()));
        }
        return settings;
    }

    private static void connect(Item owner, Group group) {
        var ends = new HashMap<Connection.End, Item>();
        for (Item child : owner.children()) {
            for (Item port : child.children()) {
                if (!(port.element() instanceof Port)) continue;
                ends.put(new Connection.End(port.element().id(), child.element().id()), port);
                ends.putIfAbsent(new Connection.End(port.element().id(), null), port);
            }
            ends.put(new Connection.End(child.element().id(), null), child);
        }
        Function<Connection.End, @Nullable Item> find =
                end -> ends.getOrDefault(end, ends.get(new Connection.End(end.id(), null)));
        for (Connection connection : group.all(Connection.class)) {
            Item from = find.apply(connection.from());
            Item to = find.apply(connection.to());
            boolean routed = from != null
                    && from.element() instanceof ProcessorSpec
                    && !connection.routes().isEmpty();
            for (String route : routed ? connection.routes() : List.of("")) {
                var link = new Item.Link(from, route, to, queue(connection));
                owner.ownLinks().add(link);
                attach(link, from, owner);
                attach(link, to, owner);
            }
        }
    }

    private static void attach(Item.Link link, @Nullable Item end, Item owner) {
        for (Item at = end; at != null && !at.equals(owner); at = at.parent())
            at.links().add(link);
    }

    private static Map<String, Value> queue(Connection connection) {
        Map<String, Value> settings = options(connection, Connection.OPTIONS);
        String balancing =
                requireNonNull(settings.get(Connection.BALANCING.name())).meaning();
        if (balancing.equals(Connection.BALANCING.defaultText())) settings.remove(Connection.COMPRESSION.name());
        if (!balancing.equals(Connection.Balancing.PARTITION_BY_ATTRIBUTE.name()))
            settings.remove(Connection.BALANCING_ATTRIBUTE.name());
        putNames(
                settings,
                "prioritizers",
                connection.prioritizers().stream()
                        .map(name -> Configuration.of(name).shortType())
                        .toList());
        return settings;
    }

    private static Map<String, Value> options(Element element, List<Option<?>> options) {
        var settings = new LinkedHashMap<String, Value>();
        for (Option<?> option : options) {
            Class<?> type = option.equals(ProcessorSpec.RUN_SCHEDULE) ? Duration.class : option.type();
            if (!LAYOUT.contains(option))
                settings.put(option.name(), Value.of(element.options().text(option), type, option.defaultText()));
        }
        return settings;
    }

    private static void putNames(Map<String, Value> settings, String key, Collection<String> names) {
        if (!names.isEmpty()) settings.put(key, Value.text(String.join(", ", names)));
    }
}
