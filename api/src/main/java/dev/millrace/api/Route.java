package dev.millrace.api;

/** A way out of a step: NiFi's relationship. */
public record Route(String name) {
    public static final Route SUCCESS = new Route("success");
    public static final Route FAILURE = new Route("failure");
    public static final Route ORIGINAL = new Route("original");
    public static final Route MATCHED = new Route("matched");
    public static final Route UNMATCHED = new Route("unmatched");

    @Override
    public String toString() {
        return name;
    }
}
