package dev.millrace.cli;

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
}
