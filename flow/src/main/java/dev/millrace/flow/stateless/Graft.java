package dev.millrace.flow.stateless;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a flow fit to be put inside another: its ids and parameter contexts get names that are its own. */
final class Graft {
    private final String stepId;
    private final Flow flow;
    private final Set<String> serviceIds = new HashSet<>();

    Graft(String stepId, Flow flow) {
        this.stepId = stepId;
        this.flow = flow;
        findServices(flow.root());
    }

    /** What the ids of all that comes of a step start with. */
    static String prefix(String stepId) {
        return stepId + "::";
    }

    Group root() {
        return (Group) renamed(flow.root());
    }

    /** @param values new values, each for the parameters of that name */
    List<ParameterContext> contexts(Map<String, String> values) {
        var contexts = new ArrayList<ParameterContext>();
        for (ParameterContext context : flow.withParameters(values).contexts()) {
            List<String> inherited =
                    context.inherited().stream().map(this::contextName).toList();
            contexts.add(new ParameterContext(
                    contextName(context.name()),
                    context.description(),
                    context.parameters(),
                    inherited,
                    context.location()));
        }
        return contexts;
    }

    private void findServices(Group group) {
        for (ServiceSpec service : group.all(ServiceSpec.class)) {
            // Where the two are the same, properties go on finding it by its name.
            if (!service.id().equals(service.name())) serviceIds.add(service.id());
        }
        group.all(Group.class).forEach(this::findServices);
    }

    private Element renamed(Element element) {
        Element changed = switch (element) {
            case Group group ->
                new Group(
                        group.header(),
                        group.options().with(Group.ENGINE, Group.ENGINE.defaultText()),
                        group.parameterContext() == null ? null : contextName(group.parameterContext()),
                        group.variables(),
                        group.elements().stream().map(this::renamed).toList());
            case ProcessorSpec step -> step.with(renamed(step.configuration()));
            case ServiceSpec service -> service.with(renamed(service.configuration()));
            case Connection link -> link.between(renamed(link.from()), renamed(link.to()));
            default -> element;
        };
        return changed.with(changed.header().withId(id(element.id())));
    }

    private Configuration renamed(Configuration configuration) {
        Configuration changed = configuration;
        for (var property : configuration.properties().entrySet()) {
            String text = property.getValue().text();
            if (text != null && serviceIds.contains(text))
                changed = changed.with(property.getKey(), property.getValue().withText(id(text)));
        }
        return changed;
    }

    private Connection.End renamed(Connection.End end) {
        return new Connection.End(id(end.id()), end.groupId() == null ? null : id(end.groupId()));
    }

    private String id(String own) {
        return prefix(stepId) + ":" + own;
    }

    private String contextName(String own) {
        return own + " of " + stepId;
    }
}
