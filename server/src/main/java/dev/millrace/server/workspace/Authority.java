package dev.millrace.server.workspace;

import dev.millrace.flow.yaml.YamlFile;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/** Decides whether a change counts, and gives it effect: this server alone, or its cluster. */
interface Authority {
    /** Makes sure that the current snapshot is not behind a revision that somebody has seen elsewhere. */
    void reach(long revision);

    /**
     * @param base the text that the flow is saved over
     * @param taken told the new revision once the engine has it, before anybody else is
     */
    Outcome change(Version proposed, Supplier<YamlFile> base, SharedFlow.Cause cause, LongConsumer taken);

    Snapshot start(Set<String> ids);

    Snapshot stop(Set<String> ids);
}
