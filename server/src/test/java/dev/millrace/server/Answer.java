package dev.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.http.Failure;
import dev.millrace.server.http.Json;
import java.net.http.HttpResponse;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What a {@link TestServer} answered. */
public record Answer(HttpResponse<byte[]> response, List<String> serverLog) {
    public int status() {
        return response.statusCode();
    }

    public byte[] bytes() {
        return response.body();
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    /** Empty if there is none. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse("");
    }

    public Answer succeeded() {
        assertThat(status()).as(this::toString).isBetween(200, 299);
        return this;
    }

    /** The body of an answer that must be a success. */
    public <T> T as(Class<T> type) {
        return Json.MAPPER.readValue(succeeded().bytes(), type);
    }

    public JsonNode json() {
        return as(JsonNode.class);
    }

    /** The message of an answer that must be a refusal with this status. */
    public String refusal(int expected) {
        assertThat(status()).as(this::toString).isEqualTo(expected);
        return Json.MAPPER.readValue(bytes(), Failure.class).message();
    }

    @Override
    public String toString() {
        return response.request() + " gave " + text() + (status() == 500 ? serverLog : "");
    }
}
