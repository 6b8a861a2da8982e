package dev.millrace.sql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.millrace.api.BadDataException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Remembers tables for a minute, so that a change of their columns is noticed without a restart. */
final class Tables {
    private record Key(ConnectionPool database, Table.Address address) {}

    private final Cache<Key, Table> known;

    Tables(int most, Clock clock) {
        known = Caffeine.newBuilder()
                .maximumSize(most)
                .expireAfterWrite(Duration.ofMinutes(1))
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .build();
    }

    /** @throws BadDataException if there is no such table */
    Table get(Session session, Table.Address address) throws SQLException {
        var key = new Key(session.database(), address);
        Table table = known.getIfPresent(key);
        if (table != null) return table;
        table = Table.find(session, address);
        if (table == null) {
            throw new BadDataException(("%s has no table \"%s\". Check its name, its schema and catalog, which have"
                            + " properties of their own, and the user's rights.")
                    .formatted(session.database().address(), address));
        }
        known.put(key, table);
        return table;
    }

    /** As {@link #get(Session, Table.Address)}, with a connection only if it is needed. */
    Table get(ConnectionPool database, Table.Address address) {
        Table table = known.getIfPresent(new Key(database, address));
        if (table != null) return table;
        try (Session session = Session.open(database)) {
            try {
                return get(session, address);
            } catch (SQLException e) {
                throw new BadDataException(session.explain(e));
            }
        }
    }

    void forget() {
        known.invalidateAll();
    }
}
