package dev.millrace.processors.cache;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.processors.Flows;

/** Flows around the steps that use the built-in cache. */
final class CacheFlows {
    static final ServiceSpec CACHE =
            ServiceSpec.of("Cache", "MapCacheClientService").with("Server Hostname", "localhost");

    private CacheFlows() {}

    static ProcessorSpec step(String type, String... properties) {
        return Flows.step(type, properties).with(Caches.SERVICE, "Cache");
    }

    /** Adds a step that is fed by a port, and whose routes lead to ports with that port's name before theirs. */
    static Group beside(Group group, String port, ProcessorSpec step, String... routes) {
        group = group.with(Port.input(port), step, Connection.of(port, step.id()));
        for (String route : routes)
            group = group.with(Port.output(port + " " + route), Connection.of(step.id(), port + " " + route, route));
        return group;
    }
}
