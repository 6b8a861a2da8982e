package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Service;
import dev.millrace.api.Severity;
import dev.millrace.api.SharedMap;
import dev.millrace.api.SslContextService;
import dev.millrace.flow.plan.NodePlan;
import java.io.IOException;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The services by which a step connects, started for a command that uses the step's settings and runs no flow. */
final class StartedServices implements AutoCloseable {
    private final Deque<Service> started = new ArrayDeque<>();

    /** No engine is behind it, so there is nothing to wake or settle. */
    private record Detached(String id, String path, Terminal terminal) implements Context {
        @Override
        public String nodeId() {
            return "command";
        }

        @Override
        public Clock clock() {
            return Clock.system(ZoneId.systemDefault());
        }

        @Override
        public void report(Severity severity, String message) {
            if (severity.compareTo(Severity.WARN) >= 0) terminal.warn(path + ": " + message);
        }

        @Override
        public void log(Severity severity, String message) {
            report(severity, message);
        }

        @Override
        public void gauge(String name, @Nullable Long value) {}

        @Override
        public SharedMap shared(String name) {
            throw new OutageException("The map \"" + name + "\" can be used only while the flow runs.");
        }

        @Override
        public void wake() {}

        @Override
        public void settle() {}

        @Override
        public void abandon(String reason) {}
    }

    StartedServices(NodePlan node, Terminal terminal) throws IOException {
        try {
            for (Service service : requireNonNull(node.recipe()).services()) {
                if (!(service instanceof SslContextService || service instanceof AccessTokenProvider)) continue;
                service.start(new Detached(node.id(), node.path(), terminal));
                started.push(service);
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        while (!started.isEmpty()) started.pop().close();
    }
}
