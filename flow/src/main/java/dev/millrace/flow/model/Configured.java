package dev.millrace.flow.model;

/** An element that is a component: a processor or a service. */
public sealed interface Configured permits ProcessorSpec, ServiceSpec {
    Configuration configuration();

    Element with(Configuration changed);
}
