package dev.millrace.cli;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.stateless.InnerFlows;
import dev.millrace.server.registry.Registry;
import dev.millrace.server.registry.Remote;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which git repository holds the versions of flows. */
final class RegistryOption {
    @Option(
            names = "--registry",
            paramLabel = "URL",
            description =
                    "The git repository of versioned flows: an https address or a folder, with #branch if that is not main"
                            + " (default: one in the data folder). MILLRACE_REGISTRY_USER and MILLRACE_REGISTRY_TOKEN sign in to it.")
    @Nullable
    String address;

    @Nullable
    Remote remote() {
        try {
            return address == null ? null : Remote.of(address, System.getenv());
        } catch (IllegalArgumentException e) {
            throw new Refusal(String.valueOf(e.getMessage()));
        }
    }

    /** Reviews a flow whose ExecuteStateless steps may name flows in the registry. */
    Review review(Flow flow, Catalog catalog, Path data) {
        Remote remote = remote();
        Clock clock = Clock.system(ZoneId.systemDefault());
        try (Registry registry = remote == null ? Registry.in(data, null) : Registry.inMemory(remote)) {
            return new Planner(catalog, clock, new InnerFlows(clock, registry)).review(flow);
        }
    }
}
