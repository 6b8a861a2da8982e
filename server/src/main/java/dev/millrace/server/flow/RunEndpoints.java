package dev.millrace.server.flow;

import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.ClusterEndpoints;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Starting and stopping what is in the flow, and what its steps remember. */
public final class RunEndpoints implements Endpoints {
    private final Workspace workspace;
    private final FlowViews views;

    public RunEndpoints(Workspace workspace, FlowViews views) {
        this.workspace = workspace;
        this.views = views;
    }

    @Override
    public void declare(Routes routes) {
        operation(routes, "start", "Starts steps, and the valid steps of groups", workspace::start);
        operation(routes, "stop", "Stops steps and groups; the runs in hand go on to their end", workspace::stop);
        operation(routes, "run-once", "Lets stopped steps fire once", workspace::runOnce);
        operation(routes, "terminate", "Stops steps and groups, and interrupts their calls", workspace::terminate);
        switching(routes, "enable", "Enables steps, the steps of groups, and services; steps stay stopped", true);
        switching(routes, "disable", "Disables steps, the steps of groups, and services", false);
        routes.get(
                        "/api/states/{id}",
                        Role.OPERATOR,
                        "What a step remembers between runs",
                        ComponentState.class,
                        request -> new ComponentState(new TreeMap<>(workspace.state(
                                request.path("id"), request.query("node").orElse(null)))))
                .query("node", String.class, ClusterEndpoints.ONE_NODE);
        routes.delete(
                "/api/states/{id}",
                Role.OPERATOR,
                "Makes a stopped step forget its state",
                request -> workspace.clearState(request.path("id")));
    }

    private void operation(Routes routes, String verb, String summary, Function<List<String>, Snapshot> action) {
        routes.post(
                "/api/flow/" + verb,
                Role.OPERATOR,
                summary,
                Selection.class,
                Running.class,
                (request, selection) -> Running.of(action.apply(audited(request, selection))));
    }

    private void switching(Routes routes, String verb, String summary, boolean enabled) {
        routes.post(
                "/api/flow/" + verb,
                Role.OPERATOR,
                summary,
                Selection.class,
                FlowChange.class,
                (request, selection) ->
                        views.change(workspace.setEnabled(request.user(), audited(request, selection), enabled)));
    }

    private List<String> audited(Request request, Selection selection) {
        FlowIndex index = workspace.current().index();
        request.audit(selection.ids().stream().map(index::describe).collect(Collectors.joining(", ")));
        return selection.ids();
    }
}
