package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that works through a server's API. */
abstract class ClientCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Mixin
    ServerArguments target = new ServerArguments();

    @Override
    public final Integer call() throws IOException, InterruptedException {
        try (ApiClient server = target.connect()) {
            return run(server, Terminal.of(requireNonNull(spec).commandLine()));
        }
    }

    /** Returns the exit status. */
    abstract int run(ApiClient server, Terminal terminal) throws IOException, InterruptedException;
}
