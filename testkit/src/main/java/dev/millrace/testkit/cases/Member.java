package dev.millrace.testkit.cases;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An element of a flow, in its place. Equal only to itself, since two groups may hold the same. */
final class Member {
    private final Element element;
    private final @Nullable Member parent;
    private final List<Member> children = new ArrayList<>();

    Member(Element element, @Nullable Member parent) {
        this.element = element;
        this.parent = parent;
        if (element instanceof Group group) {
            for (Element inner : group.elements()) children.add(new Member(inner, this));
        }
    }

    Element element() {
        return element;
    }

    @Nullable
    Member parent() {
        return parent;
    }

    List<Member> children() {
        return children;
    }

    Stream<Member> descendants() {
        return children.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
    }

    /** Such as {@code Enrich/Look up}, without the root. */
    String path() {
        String name = element.name().isEmpty() ? element.id() : element.name();
        // The group that is put around an ExecuteStateless has no name, and no place in paths.
        Member outer = parent != null && parent.element.name().isEmpty() ? parent.parent : parent;
        return outer == null || outer.parent == null ? name : outer.path() + "/" + name;
    }

    /** The planner puts the group's id before one that the flow repeats. */
    String idAmong(Set<String> planIds) {
        return parent == null || planIds.contains(element.id())
                ? element.id()
                : parent.idAmong(planIds) + "/" + element.id();
    }

    /** The connections of its group. */
    Stream<Connection> connections() {
        return ((Group) requireNonNull(parent).element).all(Connection.class).stream();
    }

    /** The services that its properties name. */
    Stream<Member> servicesNamedIn(Configuration configuration) {
        return configuration.properties().values().stream().flatMap(value -> service(value.text()).stream());
    }

    private Optional<Member> service(@Nullable String reference) {
        if (parent == null) return Optional.empty();
        return parent.children.stream()
                .filter(other -> other.element instanceof ServiceSpec spec
                        && (spec.id().equals(reference) || spec.name().equals(reference)))
                .findFirst()
                .or(() -> parent.service(reference));
    }
}
