package dev.millrace.flow.model;

import java.util.Map;

/** The options of an element that differ from their defaults, as they were written. Checking the flow converts them. */
public record Options(Map<Option<?>, String> changed) {
    public static final Options DEFAULTS = new Options(Map.of());

    public Options {
        changed = Ordered.copy(changed);
    }

    public String text(Option<?> option) {
        return changed.getOrDefault(option, option.defaultText());
    }

    public Options with(Option<?> option, String text) {
        if (text.equals(text(option))) return this;
        var next = Ordered.with(changed, option, text);
        next.remove(option, option.defaultText());
        return new Options(next);
    }
}
