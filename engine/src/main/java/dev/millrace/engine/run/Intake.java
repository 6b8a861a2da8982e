package dev.millrace.engine.run;

import dev.millrace.engine.store.Commit;
import java.io.IOException;
import java.util.List;

/** What a run starts with, and how its origin is told of the outcome. */
interface Intake {
    /** Hands the data to a walk. Called again if the first walk is thrown away. */
    void begin(Walk walk) throws IOException;

    /** The call that produced the data, if a source did. */
    default List<Call> calls() {
        return List.of();
    }

    default void consume(Commit commit) {}

    void committed();

    void rolledBack();
}
