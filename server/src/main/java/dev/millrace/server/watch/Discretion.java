package dev.millrace.server.watch;

import dev.millrace.server.http.Role;
import org.jspecify.annotations.Nullable;

/**
 * Keeps data from viewers. What a component says can quote a file name, a record or a server's answer anywhere in its
 * text, so viewers learn that it has something to say and none of its words.
 */
final class Discretion {
    private static final String WITHHELD = "Only operators can read the details, since they may quote data";
    private static final String FAILING = " is failing: ";

    private final boolean withholds;

    Discretion(Role role) {
        this.withholds = !role.includes(Role.OPERATOR);
    }

    BulletinView of(BulletinView bulletin) {
        if (!withholds || bulletin.componentId().isEmpty()) return bulletin;
        return new BulletinView(
                bulletin.id(),
                bulletin.time(),
                bulletin.severity(),
                bulletin.componentId(),
                bulletin.path(),
                WITHHELD + ".");
    }

    @Nullable
    String ofTrouble(@Nullable String trouble) {
        return withholds && trouble != null ? WITHHELD + "." : trouble;
    }

    static boolean isFailure(@Nullable String obstacle) {
        return obstacle != null && obstacle.contains(FAILING);
    }

    /** The engine's own words, up to where it quotes the step. */
    @Nullable
    String ofObstacle(@Nullable String obstacle) {
        if (!withholds || obstacle == null || !obstacle.contains(FAILING)) return obstacle;
        return obstacle.substring(0, obstacle.indexOf(FAILING)) + " is failing. " + WITHHELD;
    }
}
