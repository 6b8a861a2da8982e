package dev.millrace.script.nifi;

import dev.millrace.api.Output;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step's state, as a script sees it. Changes hold when the session does. The two scopes are one. */
public final class ScriptState {
    private final Output out;
    private @Nullable Map<String, String> changed;

    public enum Scope {
        LOCAL,
        CLUSTER
    }

    /** The state at one moment. */
    public record StateMap(Map<String, String> toMap) {
        public @Nullable String get(String key) {
            return toMap.get(key);
        }

        /** -1 if there is no state yet, which is all that scripts ask of it. */
        public long getVersion() {
            return toMap.isEmpty() ? -1 : 0;
        }

        public Optional<String> getStateVersion() {
            return toMap.isEmpty() ? Optional.empty() : Optional.of("0");
        }
    }

    ScriptState(Output out) {
        this.out = out;
    }

    public StateMap getState(Scope scope) {
        return new StateMap(Map.copyOf(changed != null ? changed : out.state()));
    }

    public void setState(Map<?, ?> state, Scope scope) {
        changed = ScriptFile.texts(state);
    }

    public boolean replace(StateMap old, Map<?, ?> state, Scope scope) {
        boolean same = old.equals(getState(scope));
        if (same) setState(state, scope);
        return same;
    }

    public void clear(Scope scope) {
        changed = Map.of();
    }

    void commit() {
        if (changed == null) return;
        Map<String, String> state = out.state();
        for (String key : Set.copyOf(state.keySet())) {
            if (!changed.containsKey(key)) state.remove(key);
        }
        state.putAll(changed);
        changed = null;
    }

    void rollBack() {
        changed = null;
    }
}
