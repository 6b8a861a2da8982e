package dev.millrace.server.watch;

import dev.millrace.server.http.Feed;
import dev.millrace.server.http.Role;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What there is to know of how the flow runs, on one server or on a cluster's nodes together. */
public interface Figures {
    Statistics statistics(Role role);

    Feed<Statistics> feed(Role role);

    /** @param ids of the steps and connections that are wanted; empty for all */
    StatisticsHistory history(String span, Set<String> ids);

    /** Oldest first. */
    List<BulletinView> bulletins(Role role);

    /** Those of one node, named by its id or its name, or with null these. */
    Figures of(@Nullable String node);
}
