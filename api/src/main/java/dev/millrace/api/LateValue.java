package dev.millrace.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An attribute value that many FlowFiles share and that is known only after the last is sent: a fragment count. */
public final class LateValue {
    private volatile @Nullable String text;

    /** Must be called before the step's call returns. */
    public void set(Object value) {
        text = value.toString();
    }

    public boolean isSet() {
        return text != null;
    }

    @Override
    public String toString() {
        return requireNonNull(text, "a late attribute value was read before it was set");
    }
}
