package dev.millrace.server;

import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.server.cluster.NodeOptions;
import dev.millrace.server.registry.Remote;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a server runs, and how.
 *
 * @param flowFile null for the flow that the data folder has, or an empty one
 * @param parameters values that take the place of the flow's own
 * @param hashRounds the cost of a password's hash
 * @param registry null for a repository in the data folder
 * @param node null for a server that belongs to no cluster
 */
public record ServerOptions(
        EngineOptions engine,
        Catalog catalog,
        Network network,
        @Nullable Path flowFile,
        Map<String, String> parameters,
        @Nullable String adminPassword,
        int hashRounds,
        @Nullable Remote registry,
        @Nullable NodeOptions node) {
    /** What OWASP advises for PBKDF2 with SHA-256. */
    private static final int HASH_ROUNDS = 600_000;

    public static ServerOptions of(EngineOptions engine, Catalog catalog, Network network) {
        return new ServerOptions(engine, catalog, network, null, Map.of(), null, HASH_ROUNDS, null, null);
    }

    public ServerOptions withFlow(@Nullable Path file, Map<String, String> values) {
        return new ServerOptions(engine, catalog, network, file, values, adminPassword, hashRounds, registry, node);
    }

    public ServerOptions withAdminPassword(@Nullable String password) {
        return new ServerOptions(engine, catalog, network, flowFile, parameters, password, hashRounds, registry, node);
    }

    public ServerOptions withNetwork(Network other) {
        return new ServerOptions(
                engine, catalog, other, flowFile, parameters, adminPassword, hashRounds, registry, node);
    }

    public ServerOptions withEngine(EngineOptions other) {
        return new ServerOptions(
                other, catalog, network, flowFile, parameters, adminPassword, hashRounds, registry, node);
    }

    public ServerOptions withRegistry(@Nullable Remote remote) {
        return new ServerOptions(
                engine, catalog, network, flowFile, parameters, adminPassword, hashRounds, remote, node);
    }

    public ServerOptions inCluster(@Nullable NodeOptions joining) {
        return new ServerOptions(
                engine, catalog, network, flowFile, parameters, adminPassword, hashRounds, registry, joining);
    }

    ServerOptions withHashRounds(int rounds) {
        return new ServerOptions(engine, catalog, network, flowFile, parameters, adminPassword, rounds, registry, node);
    }

    /** Without the password and the parameters. */
    @Override
    public String toString() {
        return "a server on " + engine.dataFolder();
    }
}
