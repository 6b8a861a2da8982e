package dev.millrace.processors.cache;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.api.BadDataException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/**
 * The cache entry of Wait and Notify, as NiFi's JSON. While a run is on its way it also holds a receipt for each
 * FlowFile that has added or taken a signal, so that none does so twice when a crash repeats it.
 */
final class Signal {
    private static final JsonFactory JSON = new JsonFactory();
    private static final String RECEIPTS = "millraceReceipts1";

    /** Takes back from the total what waits with no counter name have used. */
    private static final String CONSUMED = "consumed";

    /** Bounds the receipts that crashes leave behind. */
    private static final int MAX_RECEIPTS = 8 * Caches.BATCH;

    final Map<String, String> attributes = new LinkedHashMap<>();
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private final SequencedSet<String> receipts = new LinkedHashSet<>();
    private long releasable;

    private interface Member {
        void read(String name) throws IOException;
    }

    /** @throws BadDataException if the entry is something else */
    static Signal parse(String key, byte @Nullable [] bytes) {
        var signal = new Signal();
        if (bytes == null) return signal;
        try (JsonParser json = JSON.createParser(bytes)) {
            json.nextToken();
            readObject(json, name -> {
                switch (name) {
                    case "counts" -> readObject(json, counter -> signal.counts.put(counter, json.getLongValue()));
                    case "attributes" ->
                        readObject(json, attribute -> signal.attributes.put(attribute, json.getText()));
                    case "releasableCount" -> signal.releasable = json.getLongValue();
                    case RECEIPTS -> readObject(json, signal.receipts::add);
                    default -> throw new IOException("Unknown field");
                }
            });
            return signal;
        } catch (IOException e) {
            throw new BadDataException(
                    "The cache entry \"" + key
                            + "\" is not a signal. Use an identifier that no other kind of step writes.",
                    e);
        }
    }

    private static void readObject(JsonParser json, Member member) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) throw new IOException("Not an object");
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            json.nextToken();
            member.read(name);
        }
    }

    /** Null if nothing is left of it. */
    byte @Nullable [] toBytes() {
        if (!exists() && receipts.isEmpty()) return null;
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            writeObject(json, "counts", counts);
            writeObject(json, "attributes", attributes);
            json.writeNumberField("releasableCount", releasable);
            if (!receipts.isEmpty()) {
                json.writeObjectFieldStart(RECEIPTS);
                for (String receipt : receipts) json.writeNumberField(receipt, 1);
                json.writeEndObject();
            }
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void writeObject(JsonGenerator json, String name, Map<String, ?> members) throws IOException {
        json.writeObjectFieldStart(name);
        for (var member : members.entrySet()) json.writeObjectField(member.getKey(), member.getValue());
        json.writeEndObject();
    }

    /** Whether it has been raised and not used up. */
    boolean exists() {
        return !counts.isEmpty() || releasable > 0;
    }

    Map<String, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }

    /** The count of one counter, or for an empty name that of all. */
    long count(String counter) {
        return counter.isEmpty()
                ? counts.values().stream().mapToLong(Long::longValue).sum()
                : counts.getOrDefault(counter, 0L);
    }

    /** A delta of 0 sets the counter to 0. */
    void raise(String counter, int delta, Map<String, String> carried) {
        if (!exists()) attributes.clear();
        attributes.putAll(carried);
        counts.put(counter, delta == 0 ? 0 : count(counter) + delta);
    }

    /** Takes leave for one FlowFile to pass, if there is any. Each target's worth of signals gives so many leaves. */
    boolean release(String counter, long target, int leaves) {
        long count = count(counter);
        if (releasable == 0 && count >= target) {
            long used = count - count % target;
            releasable = used / target * leaves;
            counts.merge(counter.isEmpty() ? CONSUMED : counter, -used, Long::sum);
        }
        if (releasable == 0) return false;
        if (--releasable == 0 && count("") == 0) counts.clear();
        return true;
    }

    /** Gives back the leave that a receipt stands for. */
    void refund(String receipt) {
        if (receipts.remove(receipt)) releasable++;
    }

    boolean hasReceipt(String receipt) {
        return receipts.contains(receipt);
    }

    void addReceipt(String receipt) {
        receipts.add(receipt);
        if (receipts.size() > MAX_RECEIPTS) receipts.removeFirst();
    }

    void dropReceipt(String receipt) {
        receipts.remove(receipt);
    }
}
