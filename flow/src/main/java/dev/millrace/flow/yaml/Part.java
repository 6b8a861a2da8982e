package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;

/** The parts of a flow's file, with the keys that each takes. The reader, the writer and the schema all go by these. */
enum Part {
    FLOW(
            "format $schema name comments parameters services inputs steps groups outputs funnels chain connections labels "
                    + "variables layout id parameter_context parameter_contexts remote_groups external_services",
            groupOptions()),
    GROUP(
            "steps inputs outputs routes include parameters services groups funnels chain connections labels variables "
                    + "name comments id parameter_context remote_groups",
            groupOptions()),
    INCLUDE("include parameters routes name comments id", groupOptions()),
    STEP("routes terminate retry comments name id type properties annotation_data bundle", ProcessorSpec.OPTIONS),
    SERVICE("comments name id type properties annotation_data bundle", ServiceSpec.OPTIONS),
    PROPERTY("value sensitive built_in", List.of()),
    BUNDLE("group artifact version", List.of()),
    INPUT("to comments name id", Port.OPTIONS),
    /** Also a port of a remote group. */
    OUTPUT("comments name id", Port.OPTIONS),
    FUNNEL("to comments name id", List.of()),
    REMOTE_GROUP("targets inputs outputs routes comments name id", RemoteGroup.OPTIONS),
    LINK("step prioritizers comments name id", queueOptions()),
    CONNECTION("from routes to prioritizers comments name id", queueOptions()),
    LABEL("text comments name id", List.of()),
    CONTEXT("parameters inherits description name", List.of()),
    PARAMETER("value env file sensitive description literal name", List.of()),
    PLACEMENT("at size bends label_at style inside", List.of());

    static final int FORMAT = 1;

    private final SequencedSet<String> keys = new LinkedHashSet<>();
    private final List<Option<?>> options;

    /** @param words with spaces between them, and "_" for a space inside one */
    Part(String words, List<Option<?>> options) {
        this.options = options;
        for (String word : words.split(" ")) keys.add(word.replace('_', ' '));
        for (Option<?> option : options) keys.add(option.name());
    }

    Set<String> keys() {
        return Collections.unmodifiableSet(keys);
    }

    List<Option<?>> options() {
        return options;
    }

    Yaml check(Yaml node) {
        return node.allow(keys);
    }

    /** The options that the node sets, on top of others. */
    Options options(Yaml node, Options others) {
        Options read = others;
        for (Option<?> option : options) {
            String text = node.has(option.name()) ? node.get(option.name()).text() : null;
            if (text != null) read = read.with(option, option.spelled(text));
        }
        return read;
    }

    private static List<Option<?>> groupOptions() {
        var options = new LinkedHashSet<>(Group.OPTIONS);
        options.add(Group.REGISTRY_FLOW);
        return List.copyOf(options);
    }

    private static List<Option<?>> queueOptions() {
        var options = new ArrayList<>(Connection.OPTIONS);
        options.remove(Connection.LABEL_INDEX);
        return List.copyOf(options);
    }
}
