package dev.millrace.flow.model;

import java.util.List;

/** A way into or out of a group. */
public record Port(Header header, Direction direction, Options options) implements Element {
    public static final Option<Role> ROLE = new Option<>("Port Function", "portFunction", Role.class, "STANDARD");
    public static final Option<Boolean> REMOTE =
            new Option<>("Remote Access", "allowRemoteAccess", Boolean.class, "false");
    public static final List<Option<?>> OPTIONS = List.of(Option.STATE, Option.CONCURRENT_TASKS, ROLE, REMOTE);

    public enum Direction {
        INPUT,
        OUTPUT
    }

    public enum Role {
        STANDARD,
        FAILURE
    }

    public static Port input(String name) {
        return new Port(Header.named(name), Direction.INPUT, Options.DEFAULTS);
    }

    public static Port output(String name) {
        return new Port(Header.named(name), Direction.OUTPUT, Options.DEFAULTS);
    }

    /** An output port that rolls a stateless group's run back. */
    public static Port failure(String name) {
        return output(name).with(ROLE, Role.FAILURE.name());
    }

    public Port with(Option<?> option, String text) {
        return new Port(header, direction, options.with(option, text));
    }
}
