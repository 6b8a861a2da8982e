package dev.millrace.api.setting;

/** Thrown by a component's constructor for settings that do not fit together. */
public final class SettingException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String property;

    /** The message says what is wrong with the named property and what to do. */
    public SettingException(String property, String message) {
        super(message);
        this.property = property;
    }

    public String property() {
        return property;
    }
}
