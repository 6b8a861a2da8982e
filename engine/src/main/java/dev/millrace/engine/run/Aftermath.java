package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import dev.millrace.engine.Tapped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a call leaves to be done or shown once its run has committed, or to be undone if it does not. */
final class Aftermath {
    private record Sample(Meter meter, Tapped tapped) {}

    private record Sequel(FlowFile input, Runnable action) {}

    private final Node node;
    private final Map<String, Long> counts = new HashMap<>();
    private final List<String> failures = new ArrayList<>(0);
    private final List<Sample> samples = new ArrayList<>(0);
    private final List<Sequel> sequels = new ArrayList<>(0);
    private final List<Runnable> undoings = new ArrayList<>(0);

    Aftermath(Node node) {
        this.node = node;
    }

    void afterCommit(FlowFile input, Runnable action) {
        sequels.add(new Sequel(input, action));
    }

    void afterRollback(Runnable action) {
        undoings.add(action);
    }

    void count(String counter, long delta) {
        counts.merge(counter, delta, Long::sum);
    }

    boolean hasCounts() {
        return !counts.isEmpty();
    }

    void report(String failure) {
        failures.add(failure);
    }

    /** Keeps as many of the parcel's FlowFiles as the taps on its connection want. */
    void sample(Parcel parcel) {
        Meter meter = parcel.link.meter;
        if (!meter.isTapped()) return;
        for (FlowFile file : parcel.files()) {
            Tapped tapped = meter.sample(file);
            if (tapped == null) return;
            samples.add(new Sample(meter, tapped));
        }
    }

    /** Drops what was to follow for these inputs. */
    void withdraw(Predicate<FlowFile> inputs) {
        sequels.removeIf(sequel -> inputs.test(sequel.input()));
    }

    void committed() {
        samples.forEach(sample -> sample.meter().show(sample.tapped()));
        counts.forEach((name, delta) -> node.facilities.counters.merge(name, delta, Long::sum));
        failures.forEach(message -> node.context.report(Severity.ERROR, message));
        undoings.clear();
        sequels.forEach(sequel -> runOrReport(sequel.action()));
    }

    void undoUnlessCommitted() {
        while (!undoings.isEmpty()) runOrReport(undoings.removeLast());
    }

    private void runOrReport(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            node.context.report(Severity.WARN, Causes.describe(e));
        }
    }
}
