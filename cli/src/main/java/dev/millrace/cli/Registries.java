package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.stateless.FlowRegistry;
import dev.millrace.flow.stateless.InnerFlows;
import dev.millrace.server.registry.Registry;
import dev.millrace.server.registry.Remote;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Opens the registry that an option names. Apart from the option, since picocli loads every class that its methods name. */
final class Registries {
    private Registries() {}

    static @Nullable Remote remote(RegistryOption option) {
        try {
            return option.address == null ? null : Remote.of(option.address, System.getenv());
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    /** Reviews a flow whose ExecuteStateless steps may name flows in the registry. */
    static Review review(RegistryOption option, Flow flow, Catalog catalog, Path data) {
        boolean isLocal = remote(option) == null;
        FlowRegistry onDemand = (bucket, name, version) -> {
            try (Registry registry =
                    isLocal ? Registry.in(data, null) : Registry.inMemory(requireNonNull(remote(option)))) {
                return registry.load(bucket, name, version);
            }
        };
        Clock clock = Clock.system(ZoneId.systemDefault());
        return new Planner(catalog, clock, new InnerFlows(clock, onDemand)).review(flow);
    }
}
