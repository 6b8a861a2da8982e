package dev.millrace.server.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.http.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A part of a request's body. What is missing or null is to stay as it is, and what is unknown is passed over. */
record Sent(String name, JsonNode node) {
    static Sent body(JsonNode body) {
        return new Sent("body", body);
    }

    Sent get(String field) {
        if (isGiven() && !node.isObject()) throw wrong("an object");
        return new Sent(field, node.path(field));
    }

    boolean isGiven() {
        return !node.isMissingNode() && !node.isNull();
    }

    Sent required() {
        if (!isGiven()) throw Refusal.badRequest("The field \"" + name + "\" is required.");
        return this;
    }

    @Nullable
    String text() {
        if (node.isContainer()) throw wrong("text");
        return isGiven() ? node.asString() : null;
    }

    String requiredText() {
        return requireNonNull(required().text());
    }

    boolean isTrue() {
        return "true".equalsIgnoreCase(text());
    }

    String oneOf(String... choices) {
        String text = requiredText();
        if (!List.of(choices).contains(text)) throw wrong("one of " + String.join(", ", choices));
        return text;
    }

    List<Sent> list() {
        if (isGiven() && !node.isArray()) throw wrong("a list");
        return node.valueStream().map(each -> new Sent(name, each)).toList();
    }

    /** The fields of an object, null ones too. */
    List<Sent> fields() {
        if (isGiven() && !node.isObject()) throw wrong("an object");
        return node.propertyNames().stream().map(this::get).toList();
    }

    private Refusal wrong(String expected) {
        return Refusal.badRequest("The field \"" + name + "\" must be " + expected + ".");
    }
}
