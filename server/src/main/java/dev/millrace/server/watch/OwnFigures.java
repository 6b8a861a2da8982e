package dev.millrace.server.watch;

import dev.millrace.server.http.Feed;
import dev.millrace.server.http.Role;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The figures of this server's engine. */
record OwnFigures(Sampler sampler, Bulletins board) implements Figures {
    @Override
    public Statistics statistics(Role role) {
        return sampler.now().as(role);
    }

    @Override
    public Feed<Statistics> feed(Role role) {
        return StatisticsFeed.open(sampler, role);
    }

    @Override
    public StatisticsHistory history(String span, Set<String> ids) {
        return sampler.chart(span).history(id -> ids.isEmpty() || ids.contains(id));
    }

    @Override
    public List<BulletinView> bulletins(Role role) {
        return board.latest().stream().map(new Discretion(role)::of).toList();
    }

    @Override
    public Figures of(@Nullable String node) {
        return this;
    }
}
