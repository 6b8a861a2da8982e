package dev.millrace.server.watch;

import dev.millrace.flow.check.Planner;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Role;
import dev.millrace.server.workspace.Workspace;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** All that shows a running flow and its data, but for provenance. */
public final class Watch implements AutoCloseable {
    private final Figures figures;
    private final Sampler sampler;
    private final ContentViewer viewer;
    private final List<Endpoints> endpoints;

    /** @param widening makes the figures of this server into those of its cluster, if it has one */
    public Watch(Workspace workspace, UnaryOperator<Figures> widening, Consumer<String> errors) {
        var bulletins = new Bulletins(workspace.engine());
        Sampler started = new Sampler(workspace, bulletins, errors);
        workspace.onChange(flow -> started.hurry());
        this.sampler = started;
        this.figures = widening.apply(new OwnFigures(started, bulletins));
        this.viewer = new ContentViewer(new Planner(workspace.catalog(), Clock.systemUTC()));
        var samples = new Samples(viewer, workspace::withNode);
        this.endpoints = List.of(
                new StatisticsEndpoints(workspace, figures),
                new QueueEndpoints(workspace, viewer, samples),
                new PreviewEndpoints(workspace, samples),
                samples);
    }

    public List<Endpoints> endpoints() {
        return endpoints;
    }

    /** Oldest first, as this role may read them. */
    public List<BulletinView> bulletins(Role role) {
        return figures.bulletins(role);
    }

    public ContentViewer viewer() {
        return viewer;
    }

    @Override
    public void close() {
        sampler.close();
    }
}
