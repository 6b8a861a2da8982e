package dev.millrace.flow.model;

import org.jspecify.annotations.Nullable;

/**
 * A setting of the framework, as opposed to a component's property. Readers, writers and checks all work from the
 * {@code OPTIONS} list of each kind of element.
 *
 * @param name what people call it
 * @param nifiKey its field in a NiFi flow definition
 * @param type what its text must convert to
 */
public record Option<T>(String name, String nifiKey, Class<T> type, String defaultText) {
    public static final Option<State> STATE = new Option<>("State", "scheduledState", State.class, "ENABLED");
    public static final Option<Integer> CONCURRENT_TASKS =
            new Option<>("Concurrent Tasks", "concurrentlySchedulableTaskCount", Integer.class, "1");
    public static final Option<BulletinLevel> BULLETIN_LEVEL =
            new Option<>("Bulletin Level", "bulletinLevel", BulletinLevel.class, "WARN");

    public enum State {
        ENABLED,
        RUNNING,
        DISABLED
    }

    public enum BulletinLevel {
        TRACE,
        DEBUG,
        INFO,
        WARN,
        ERROR,
        FATAL,
        NONE
    }

    /** A choice as NiFi spells it, whatever its case and with spaces for "_"; any other text as it is. */
    public String spelled(String text) {
        if (!type.isEnum()) return text;
        for (Object constant : type.getEnumConstants()) {
            if (constant.toString().equalsIgnoreCase(text.replace(' ', '_'))) return constant.toString();
        }
        return text;
    }

    // Written out because the generated methods cost start-up time, and a key is unique among an element's options.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Option<?> option && nifiKey.equals(option.nifiKey);
    }

    @Override
    public int hashCode() {
        return nifiKey.hashCode();
    }
}
