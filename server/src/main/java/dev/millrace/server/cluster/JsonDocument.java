package dev.millrace.server.cluster;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.OutageException;
import dev.millrace.cluster.Document;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One of the cluster's documents, holding a record as JSON. */
final class JsonDocument<T> {
    private static final int FORMAT = 1;

    private final Document document;
    private final Class<T> type;
    private Read<T> read = new Read<>(Document.NONE, null);

    /** @param value null if nobody has written one */
    record Read<T>(long version, @Nullable T value) {}

    JsonDocument(Document document, Class<T> type) {
        this.document = document;
        this.type = type;
    }

    synchronized Read<T> latest() {
        Document.Version latest = document.latest();
        if (latest.number() != read.version())
            read = new Read<>(latest.number(), decode(latest.body().toArray()));
        return read;
    }

    void listen(Runnable newer) {
        document.listen(version -> newer.run());
    }

    /** False if another change of that version came first. */
    boolean propose(long version, T next) {
        try {
            return document.propose(version, Bytes.of(encode(next))).isPresent();
        } catch (OutageException e) {
            throw new Refusal(503, e.getMessage() + ". The change may yet count: look before you repeat it.");
        } catch (BadDataException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }

    byte[] encode(T value) {
        return Json.MAPPER.writeValueAsBytes(Map.of("format", FORMAT, "value", value));
    }

    T decode(byte[] json) {
        JsonNode tree = Json.MAPPER.readTree(json);
        int format = tree.required("format").asInt();
        if (format == FORMAT) return Json.MAPPER.treeToValue(tree.required("value"), type);
        throw Refusal.conflict("Another node has written format " + format + ", and this Millrace reads format "
                + FORMAT + ". Upgrade it.");
    }
}
