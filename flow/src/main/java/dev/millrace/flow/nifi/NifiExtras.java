package dev.millrace.flow.nifi;

/**
 * What an export holds beside NiFi's fields, so that reading it back gives the same flow. Each element may have one
 * object of these, which NiFi passes over.
 */
public final class NifiExtras {
    public static final String FIELD = "millrace";
    /** The id that the element's UUID was derived from. */
    public static final String ID = "id";
    /** True if the element's position was made up. */
    public static final String UNPLACED = "unplaced";
    /** The properties that only Millrace has. */
    public static final String PROPERTIES = "properties";
    /** What NiFi itself calls each part of a bundle that it does not know. */
    public static final String UNKNOWN_BUNDLE = "unknown";

    private NifiExtras() {}
}
