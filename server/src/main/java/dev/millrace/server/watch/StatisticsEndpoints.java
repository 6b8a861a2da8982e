package dev.millrace.server.watch;

import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterEndpoints;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;

/** Statistics, their history, bulletins, counters and metrics. */
record StatisticsEndpoints(Workspace workspace, Figures all) implements Endpoints {
    @Override
    public void declare(Routes routes) {
        routes.get(
                        "/api/statistics",
                        Role.VIEWER,
                        "Gives the statistics of every step and queue",
                        Statistics.class,
                        request -> figures(request).statistics(request.role()))
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.events(
                        "/api/statistics/stream",
                        Role.VIEWER,
                        "Streams the statistics as they change",
                        Statistics.class,
                        request -> figures(request).feed(request.role()))
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.get(
                        "/api/statistics/history",
                        Role.VIEWER,
                        "Gives recent figures for charts",
                        StatisticsHistory.class,
                        this::history)
                .query("node", String.class, ClusterEndpoints.ONE_NODE)
                .query("span", String.class, "5m, which is the default, 1h or 24h.")
                .query("group", String.class, "Only what this group holds directly.")
                .query("id", String[].class, "Only these steps and connections.");
        routes.get(
                        "/api/bulletins",
                        Role.VIEWER,
                        "Lists the latest 1,000 bulletins",
                        BulletinList.class,
                        this::listBulletins)
                .query("node", String.class, ClusterEndpoints.ONE_NODE)
                .query("after", Long.class, "Only those with a greater id.")
                .query("component", String.class, "Only those of this step or service, or of those in this group.");
        routes.get(
                        "/api/counters",
                        Role.VIEWER,
                        "Lists the counters",
                        CounterList.class,
                        request -> new CounterList(counters(request)))
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.delete("/api/counters", Role.OPERATOR, "Resets a counter to zero", this::resetCounter)
                .query("node", String.class, ClusterEndpoints.ONE_NODE)
                .query("name", String.class, "The counter's name.");
        routes.download(
                "/metrics",
                Role.VIEWER,
                "Gives metrics in Prometheus's text format",
                request -> new Metrics(Reading.of(workspace)).download());
    }

    private StatisticsHistory history(Request request) {
        var wanted = new HashSet<>(request.queries("id"));
        Optional<String> group = request.query("group");
        if (group.isPresent()) {
            Snapshot flow = workspace.current();
            wanted.add(flow.element(group.get()).id());
            flow.index().children(group.get()).forEach(element -> wanted.add(element.id()));
        }
        return figures(request).history(request.query("span").orElse("5m"), wanted);
    }

    private BulletinList listBulletins(Request request) {
        long after = request.query("after", Long.class).orElse(0L);
        Optional<String> component = request.query("component");
        FlowIndex index = workspace.current().index();
        return new BulletinList(figures(request).bulletins(request.role()).stream()
                .filter(bulletin -> bulletin.id() > after)
                .filter(bulletin -> component.isEmpty()
                        || index.ancestry(bulletin.componentId()).contains(component.get()))
                .toList());
    }

    private void resetCounter(Request request) {
        String name = request.query("name").orElseThrow(() -> Refusal.badRequest("Name the counter with ?name=."));
        if (!counters(request).containsKey(name)) throw Refusal.notFound("There is no counter named \"" + name + "\".");
        workspace.controls(request.query("node").orElse(null)).resetCounter(name);
        request.audit("Reset the counter " + name);
    }

    private Map<String, Long> counters(Request request) {
        return figures(request).statistics(request.role()).counters();
    }

    private Figures figures(Request request) {
        return all.of(request.query("node").orElse(null));
    }
}
