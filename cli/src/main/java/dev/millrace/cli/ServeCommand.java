package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.run.Causes;
import dev.millrace.server.Network;
import dev.millrace.server.Server;
import dev.millrace.server.ServerOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Runs a flow, and serves the canvas and the API to watch and change it. Prints a link to sign in"
                + " with; MILLRACE_ADMIN_PASSWORD sets the password of admin.")
final class ServeCommand implements Callable<Integer> {
    private static final String ADMIN_PASSWORD = "MILLRACE_ADMIN_PASSWORD";
    private static final int PORT = 8080;
    private static final int TLS_PORT = 8443;

    enum LogFormat {
        PLAIN,
        JSON
    }

    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            paramLabel = "[FLOW] [name=value ...]",
            hideParamSyntax = true,
            description =
                    "A flow in YAML, which is edited in place, or one from NiFi, which is left as it is; and values for its parameters.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds queues, state, provenance and users (default: .millrace).")
    Path data = Path.of(".millrace");

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port (default: 8080, or 8443 with TLS). 0 takes any free one.")
    @Nullable
    Integer port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description =
                    "The address to listen on (default: 127.0.0.1). One that other machines can reach needs --tls or --behind-proxy.")
    String host = "127.0.0.1";

    @Option(names = "--tls", description = "Serve HTTPS, with a self-signed certificate unless one is given.")
    boolean tls;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Serve HTTPS with this PEM certificate, followed by its chain.")
    @Nullable
    Path certificate;

    @Option(
            names = "--tls-key",
            paramLabel = "FILE",
            description = "The certificate's PEM key, if it is not in the same file.")
    @Nullable
    Path key;

    @Option(
            names = "--behind-proxy",
            paramLabel = "URL",
            description = "A reverse proxy ends TLS, and serves Millrace at this address, which may have a path.")
    @Nullable
    URI proxy;

    @Option(
            names = "--log-format",
            paramLabel = "FORMAT",
            description = "plain (default), or json for an object a line.")
    LogFormat logFormat = LogFormat.PLAIN;

    @Option(names = "--no-link", description = "Print no sign-in link, as when others can read the log.")
    boolean noLink;

    @Mixin
    RegistryOption registry = new RegistryOption();

    @Mixin
    ClusterArguments cluster = new ClusterArguments();

    @Override
    public Integer call() throws IOException {
        var log = new ServerLog(requireNonNull(spec).commandLine(), logFormat == LogFormat.JSON);
        CompletableFuture<?> stop = Shutdown.requested();
        try (var server = new Server(options(log))) {
            server.fingerprint().ifPresent(print -> log.say("The certificate's SHA-256 fingerprint is " + print));
            log.say("Millrace is ready at " + server.url() + "/");
            if (!noLink) log.say("Sign in as admin, once, within an hour: " + server.signInLink());
            CompletableFuture<Throwable> fatal = server.workspace().engine().fatal();
            CompletableFuture.anyOf(stop, fatal, server.retired()).join();
            if (fatal.isDone()) log.fail(Causes.describe(fatal.join()));
            else log.say(server.retired().isDone() ? "Retired." : "Stopping.");
            return fatal.isDone() ? 1 : 0;
        }
    }

    private ServerOptions options(ServerLog log) throws IOException {
        boolean hasFlow = !arguments.isEmpty() && FlowArguments.namesFile(arguments.getFirst());
        Map<String, String> parameters = FlowArguments.values(arguments.subList(hasFlow ? 1 : 0, arguments.size()));
        String password = System.getenv(ADMIN_PASSWORD);
        return ServerOptions.of(EngineOptions.of(data, log), Millrace.catalog(requireNonNull(spec)), network())
                .withFlow(hasFlow ? Path.of(arguments.getFirst()) : null, parameters)
                .withRegistry(Registries.remote(registry))
                .inCluster(cluster.node())
                .withAdminPassword(password == null || password.isEmpty() ? null : password);
    }

    private Network network() {
        Network.Tls encryption = encryption();
        int usualPort = encryption == null ? PORT : TLS_PORT;
        try {
            return new Network(InetAddress.getByName(host), host, port == null ? usualPort : port, encryption, proxy);
        } catch (UnknownHostException e) {
            throw new Refusal("--host is \"" + host
                    + "\", which has no address. Give one of this machine's, or 0.0.0.0 for all.");
        }
    }

    private Network.@Nullable Tls encryption() {
        if (certificate != null) return new Network.Tls.Given(certificate, key == null ? certificate : key);
        if (key != null) throw new Refusal("--tls-key needs its certificate. Add --tls-cert.");
        return tls ? new Network.Tls.Own() : null;
    }
}
