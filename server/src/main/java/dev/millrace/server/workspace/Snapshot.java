package dev.millrace.server.workspace;

import dev.millrace.flow.check.Guarantee;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.edit.FlowIndex;
import dev.millrace.flow.edit.ParameterKey;
import dev.millrace.flow.lint.Finding;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Parameter;
import dev.millrace.server.http.Refusal;
import java.util.List;
import java.util.Set;

/** The flow at one moment. It never changes, and nothing in it but the review's components holds a secret. */
public final class Snapshot {
    private final long revision;
    private final Version version;
    private final Reviewer.Verdict verdict;
    private final Set<String> running;

    Snapshot(long revision, Version version, Reviewer.Verdict verdict, Set<String> running) {
        this.revision = revision;
        this.version = version;
        this.verdict = verdict;
        this.running = Set.copyOf(running);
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
        return verdict.review();
    }

    public List<Finding> lint() {
        return verdict.lint();
    }

    /** One for each source. */
    public List<Guarantee> guarantees() {
        return verdict.guarantees();
    }

    public FlowIndex index() {
        return verdict.index();
    }

    /** @throws Refusal if there is none */
    public Element element(String id) {
        return index().find(id).orElseThrow(() -> Refusal.notFound("The flow has nothing with the id \"" + id + "\"."));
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
    public boolean isStored(ParameterKey parameter) {
        return version.secrets().has(parameter);
    }

    /** Whether the command line gives this parameter's value. */
    public boolean isOverridden(Parameter parameter) {
        return verdict.overrides().covers(parameter);
    }

    Version version() {
        return version;
    }

    Snapshot withRunning(Set<String> ids) {
        return new Snapshot(revision, version, verdict, ids);
    }
}
