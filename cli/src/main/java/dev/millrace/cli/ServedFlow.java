package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.flow.ElementKind;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.FlowView;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A server's flow, whose elements people name by path, by name or by id. */
final class ServedFlow {
    private static final int SUGGESTIONS = 20;

    private final FlowView view;
    private final Map<String, ElementView> byId = new LinkedHashMap<>();

    private ServedFlow(FlowView view) {
        this.view = view;
        view.elements().forEach(element -> byId.put(element.id(), element));
    }

    static ServedFlow of(ApiClient server) throws IOException, InterruptedException {
        return new ServedFlow(server.get("/api/flow", FlowView.class));
    }

    FlowView view() {
        return view;
    }

    List<ElementView> all(ElementKind kind) {
        return view.elements().stream()
                .filter(element -> element.kind() == kind)
                .toList();
    }

    /** As in {@code Group / Step}, or {@code Step [failure] -> Other}; the id if the flow has no such element. */
    String label(String id) {
        ElementView element = byId.get(id);
        if (element == null) return id;
        ElementView.Link link = element.link();
        if (link != null) {
            return label(link.from()) + (link.routes().isEmpty() ? "" : " " + link.routes()) + " -> "
                    + label(link.to());
        }
        String name = element.kind() == ElementKind.FUNNEL ? "(funnel)" : element.name();
        String group = element.groupId();
        return group == null || group.equals(view.rootId()) ? name : label(group) + " / " + name;
    }

    ElementView step(String wanted) {
        return one("step", wanted, all(ElementKind.PROCESSOR), element -> isCalled(element.id(), wanted));
    }

    /** A connection by its own name, by its ends, or by the step that it leaves. */
    ElementView connection(String wanted, @Nullable String route) {
        List<ElementView> connections = all(ElementKind.CONNECTION);
        String[] ends = wanted.split("\\s*->\\s*", 2);
        return one("connection", wanted + (route == null ? "" : " [" + route + "]"), connections, element -> {
            ElementView.Link link = requireNonNull(element.link());
            boolean hasEnds = isCalled(link.from(), ends[0]) && (ends.length == 1 || isCalled(link.to(), ends[1]));
            return (hasEnds || isCalled(element.id(), wanted))
                    && (route == null || link.routes().contains(route));
        });
    }

    private boolean isCalled(String id, String wanted) {
        return id.equals(wanted)
                || label(id).equals(wanted)
                || (byId.containsKey(id) && byId.get(id).name().equals(wanted));
    }

    private ElementView one(String kind, String wanted, List<ElementView> all, Predicate<ElementView> fits) {
        List<ElementView> found = all.stream().filter(fits).toList();
        // A whole path says more than a name that a step in some group has too.
        List<ElementView> exact = found.stream()
                .filter(element -> label(element.id()).equals(wanted))
                .toList();
        if (found.size() == 1 || exact.size() == 1) return (exact.isEmpty() ? found : exact).getFirst();
        if (all.isEmpty()) throw new Refusal("The flow has no " + kind + "s.");
        if (found.isEmpty())
            throw new Refusal("There is no " + kind + " \"" + wanted + "\". The flow has:" + listed(all));
        throw new Refusal("\"" + wanted + "\" fits " + found.size() + " " + kind + "s. Name one of:" + listed(found));
    }

    private String listed(List<ElementView> elements) {
        return elements.stream()
                        .limit(SUGGESTIONS)
                        .map(element -> "\n  " + label(element.id()) + "  (id " + element.id() + ")")
                        .collect(Collectors.joining())
                + (elements.size() > SUGGESTIONS ? "\n  ..." : "");
    }
}
