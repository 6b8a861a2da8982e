package dev.millrace.server.workspace;

import dev.millrace.flow.check.Review;
import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.edit.ParameterUse;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Parameter;
import dev.millrace.server.http.Refusal;
import java.util.Set;

/** The flow at one moment. It never changes, and nothing in it but the review's components holds a secret. */
public final class Snapshot {
    private final long revision;
    private final Version version;
    private final Review review;
    private final FlowIndex index;
    private final Set<String> running;
    private final Overrides overrides;

    Snapshot(long revision, Version version, Review review, Overrides overrides) {
        this(revision, version, review, new FlowIndex(version.flow().root()), Set.of(), overrides);
    }

    private Snapshot(
            long revision, Version version, Review review, FlowIndex index, Set<String> running, Overrides overrides) {
        this.revision = revision;
        this.version = version;
        this.review = review;
        this.index = index;
        this.running = running;
        this.overrides = overrides;
    }

    /** Grows with every change of the flow, also across restarts. Starting and stopping steps leave it alone. */
    public long revision() {
        return revision;
    }

    /** As it is saved: ids are unique and those of the plan, services are named by id, and secrets are left out. */
    public Flow flow() {
        return version.flow();
    }

    /** Of the flow with its secrets and the values from the command line. The engine runs its plan. */
    public Review review() {
        return review;
    }

    public FlowIndex index() {
        return index;
    }

    /** @throws Refusal if there is none */
    public Element element(String id) {
        return index.find(id).orElseThrow(() -> Refusal.notFound("The flow has nothing with the id \"" + id + "\"."));
    }

    /** The ids of the steps, ports and funnels that are meant to run. Those of them that are valid do. */
    public Set<String> running() {
        return running;
    }

    public Set<String> disabledServices() {
        return version.disabledServices();
    }

    /** The flow as YAML, with its author's comments. */
    public String text() {
        return version.text();
    }

    /** Whether the server keeps a secret for this parameter. */
    public boolean isStored(ParameterUse.Key parameter) {
        return version.secrets().has(parameter);
    }

    /** Whether the command line gives this parameter's value. */
    public boolean isOverridden(Parameter parameter) {
        return overrides.covers(parameter);
    }

    Version version() {
        return version;
    }

    Snapshot withRunning(Set<String> ids) {
        return new Snapshot(revision, version, review, index, Set.copyOf(ids), overrides);
    }
}
