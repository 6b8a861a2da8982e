package dev.millrace.flow.model;

/** Joins connections into one. */
public record Funnel(Header header) implements Element {
    public static Funnel of(String id) {
        return new Funnel(Header.named(id));
    }
}
