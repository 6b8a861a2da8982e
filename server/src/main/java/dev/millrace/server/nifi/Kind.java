package dev.millrace.server.nifi;

import dev.millrace.server.flow.ElementKind;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.http.Refusal;

/** What NiFi calls each kind of element. */
enum Kind {
    GROUP(ElementKind.GROUP, "process-groups", "processGroups", "process group"),
    PROCESSOR(ElementKind.PROCESSOR, "processors", "processors", "processor"),
    SERVICE(ElementKind.SERVICE, "controller-services", "controllerServices", "controller service"),
    INPUT_PORT(ElementKind.INPUT_PORT, "input-ports", "inputPorts", "input port"),
    OUTPUT_PORT(ElementKind.OUTPUT_PORT, "output-ports", "outputPorts", "output port"),
    FUNNEL(ElementKind.FUNNEL, "funnels", "funnels", "funnel"),
    CONNECTION(ElementKind.CONNECTION, "connections", "connections", "connection"),
    LABEL(ElementKind.LABEL, "labels", "labels", "label");

    final ElementKind own;
    final String resource;
    final String listField;
    final String noun;

    Kind(ElementKind own, String resource, String listField, String noun) {
        this.own = own;
        this.resource = resource;
        this.listField = listField;
        this.noun = noun;
    }

    static Kind of(ElementView element) {
        return valueOf(element.kind().name());
    }

    /** Of one element. */
    String path() {
        return NifiApi.BASE + "/" + resource + "/{id}";
    }

    Refusal missing(String uuid) {
        return Refusal.notFound("There is no " + noun + " with the id " + uuid + ".");
    }

    boolean holds(ElementView element) {
        return element.kind() == own;
    }

    boolean isStep() {
        return this == PROCESSOR || this == INPUT_PORT || this == OUTPUT_PORT;
    }
}
