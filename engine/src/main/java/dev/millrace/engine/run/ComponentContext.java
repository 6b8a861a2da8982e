package dev.millrace.engine.run;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.api.SharedMap;
import dev.millrace.api.StandaloneService;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A component's link to the engine. */
final class ComponentContext implements Context {
    final Map<String, Long> gauges = new ConcurrentHashMap<>();

    volatile @Nullable String deadLetterTopic;
    private final Facilities facilities;
    private final String id;
    private volatile String shownId;
    private volatile String path;
    private volatile @Nullable Severity bulletinLevel;
    private volatile @Nullable Lane lane;

    ComponentContext(Facilities facilities, String id, String path, @Nullable Severity bulletinLevel) {
        this.facilities = facilities;
        this.id = id;
        this.shownId = id;
        this.path = path;
        this.bulletinLevel = bulletinLevel;
    }

    void describe(String place, @Nullable Severity level) {
        path = place;
        bulletinLevel = level;
    }

    /** Has its bulletins appear on this step. */
    void showOn(String stepId) {
        shownId = stepId;
    }

    void attach(@Nullable Lane stepLane) {
        lane = stepLane;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public String nodeId() {
        return facilities.folder.nodeId();
    }

    @Override
    public Clock clock() {
        return facilities.options.clock();
    }

    @Override
    public void report(Severity severity, String message) {
        if (isBulletin(severity)) facilities.bulletins().post(severity, shownId, path, message);
    }

    @Override
    public void log(Severity severity, String message) {
        if (!isInLog(severity)) {
            report(severity, message);
            return;
        }
        facilities.bulletins().log(severity, id, path, message);
        if (isBulletin(severity)) facilities.bulletins().postLogged(severity, shownId, path, message);
    }

    @Override
    public boolean logs(Severity severity) {
        return isInLog(severity) || isBulletin(severity);
    }

    private static boolean isInLog(Severity severity) {
        return severity != Severity.DEBUG;
    }

    private boolean isBulletin(Severity severity) {
        Severity least = bulletinLevel;
        return least != null && severity.compareTo(least) >= 0;
    }

    @Override
    public void gauge(String name, @Nullable Long value) {
        gauges.compute(name, (key, old) -> value);
    }

    @Override
    public boolean runsUntilIdle() {
        return facilities.progress.awaitingIdle;
    }

    @Override
    public @Nullable String deadLetterTopic() {
        return deadLetterTopic;
    }

    @Override
    public SharedMap shared(String name) {
        return facilities.shared(name);
    }

    @Override
    public <T extends StandaloneService> List<T> standalone(Class<T> type) {
        return facilities.services.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public void wake() {
        Lane own = lane;
        if (own != null) own.nudge();
    }

    @Override
    public void settle() {
        if (lane instanceof SourceLane<?> source) source.settle();
    }

    @Override
    public void abandon(String reason) {
        if (lane instanceof SourceLane<?> source) source.abandon(reason);
    }
}
