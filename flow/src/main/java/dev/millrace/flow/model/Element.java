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

    default Options options() {
        return Options.DEFAULTS;
    }
}
