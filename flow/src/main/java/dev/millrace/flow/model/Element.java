package dev.millrace.flow.model;

/** Something that a process group holds. */
public sealed interface Element
        permits Group, ProcessorSpec, ServiceSpec, Port, Funnel, Connection, Label, RemoteGroup {
    Header header();

    default String id() {
        return header().id();
    }

    default String name() {
        return header().name();
    }

    /** The same element with another id, name or place. */
    default Element with(Header changed) {
        return switch (this) {
            case Group it -> new Group(changed, it.options(), it.parameterContext(), it.variables(), it.elements());
            case ProcessorSpec it ->
                new ProcessorSpec(changed, it.configuration(), it.options(), it.terminated(), it.retried());
            case ServiceSpec it -> new ServiceSpec(changed, it.configuration(), it.options());
            case Port it -> new Port(changed, it.direction(), it.options());
            case Funnel it -> new Funnel(changed);
            case Connection it ->
                new Connection(changed, it.from(), it.to(), it.routes(), it.options(), it.prioritizers(), it.bends());
            case Label it -> new Label(changed, it.text(), it.width(), it.height());
            case RemoteGroup it -> new RemoteGroup(changed, it.targets(), it.options(), it.ports());
        };
    }

    /** The same element with other options; one of a kind that has none stays as it is. */
    default Element with(Options changed) {
        return switch (this) {
            case Group it -> new Group(it.header(), changed, it.parameterContext(), it.variables(), it.elements());
            case ProcessorSpec it ->
                new ProcessorSpec(it.header(), it.configuration(), changed, it.terminated(), it.retried());
            case ServiceSpec it -> new ServiceSpec(it.header(), it.configuration(), changed);
            case Port it -> new Port(it.header(), it.direction(), changed);
            case Connection it ->
                new Connection(it.header(), it.from(), it.to(), it.routes(), changed, it.prioritizers(), it.bends());
            case RemoteGroup it -> new RemoteGroup(it.header(), it.targets(), changed, it.ports());
            default -> this;
        };
    }

    default Options options() {
        return Options.DEFAULTS;
    }

    default boolean isDisabled() {
        return options().text(Option.STATE).equalsIgnoreCase(Option.State.DISABLED.name());
    }
}
