package dev.millrace.gcs.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** A bucket with object versioning. Content is in files, and metadata in memory. */
public final class Bucket {
    /** One generation, which has no file if it is empty. */
    public record Stored(String name, long generation, long size, JsonObject resource, Path file) {
        public byte[] bytes() throws IOException {
            return size == 0 ? new byte[0] : Files.readAllBytes(file);
        }

        public String text() throws IOException {
            return new String(bytes(), UTF_8);
        }

        /** Empty if there is none. */
        public String field(String field) {
            return resource.has(field) ? resource.get(field).getAsString() : "";
        }

        String position() {
            return Bucket.position(name, generation);
        }
    }

    private final String name;
    private final Path folder;
    private final AtomicLong generations = new AtomicLong(1_700_000_000_000_000L);
    private final Map<String, Stored> live = new ConcurrentHashMap<>();
    private final NavigableMap<String, Stored> all = new ConcurrentSkipListMap<>();

    Bucket(String name, Path folder) {
        this.name = name;
        this.folder = folder;
    }

    /** @param fields of the object's resource: name, value, name, value */
    public Stored put(String key, byte[] content, String... fields) throws IOException {
        var resource = new JsonObject();
        resource.addProperty("name", key);
        for (int i = 0; i < fields.length; i += 2) resource.addProperty(fields[i], fields[i + 1]);
        return put(resource, content, false);
    }

    public Stored put(String key, String text, String... fields) throws IOException {
        return put(key, text.getBytes(UTF_8), fields);
    }

    /** Moves the file in. */
    public Stored put(String key, Path file) throws IOException {
        var crc = new CRC32C();
        Files.copy(file, new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
        var resource = new JsonObject();
        resource.addProperty("name", key);
        Path moved = Files.move(file, newFile());
        return keep(resource, moved, Files.size(moved), crc, false);
    }

    Stored put(JsonObject resource, byte[] content, boolean mustBeNew) throws IOException {
        var crc = new CRC32C();
        crc.update(content);
        Path file = newFile();
        if (content.length > 0) Files.write(file, content);
        return keep(resource, file, content.length, crc, mustBeNew);
    }

    Path newFile() {
        return folder.resolve(name + "-" + generations.incrementAndGet());
    }

    synchronized Stored keep(JsonObject given, Path file, long size, CRC32C crc, boolean mustBeNew) {
        String key = given.get("name").getAsString();
        String crc32c = Base64.getEncoder()
                .encodeToString(
                        ByteBuffer.allocate(4).putInt((int) crc.getValue()).array());
        if (given.has("crc32c") && !given.get("crc32c").getAsString().equals(crc32c))
            throw new Refusal(400, "invalid", "Provided CRC32C doesn't match calculated CRC32C.");
        if (mustBeNew && live.containsKey(key)) throw new Refusal(412, "conditionNotMet", "Precondition Failed");
        long generation = generations.incrementAndGet();
        String now = Instant.ofEpochMilli(System.currentTimeMillis()).toString();
        JsonObject resource = given.deepCopy();
        resource.addProperty("kind", "storage#object");
        resource.addProperty("id", name + "/" + key + "/" + generation);
        resource.addProperty("bucket", name);
        resource.addProperty("generation", Long.toString(generation));
        resource.addProperty("metageneration", "1");
        resource.addProperty("size", Long.toString(size));
        resource.addProperty("crc32c", crc32c);
        resource.addProperty("timeCreated", now);
        resource.addProperty("updated", now);
        var stored = new Stored(key, generation, size, resource, file);
        all.put(stored.position(), stored);
        live.put(key, stored);
        return stored;
    }

    public Stored get(String key) {
        return get(key, "");
    }

    /** @param generation empty for the live one */
    Stored get(String key, String generation) {
        Stored found = generation.isEmpty() ? live.get(key) : all.get(position(key, Long.parseLong(generation)));
        if (found == null) throw new Refusal(404, "notFound", "No such object: " + name + "/" + key);
        return found;
    }

    /** A live object that is deleted by name is kept as an older generation. */
    synchronized void delete(String key, String generation) {
        Stored found = get(key, generation);
        live.remove(key, found);
        if (!generation.isEmpty()) all.remove(found.position());
    }

    /** As if the bucket kept no older generations. */
    public void purge(Stored stored) {
        delete(stored.name(), Long.toString(stored.generation()));
    }

    public Set<String> names() {
        return new TreeSet<>(live.keySet());
    }

    List<Stored> page(String prefix, String after, boolean versions, int most) {
        var page = new ArrayList<Stored>();
        for (Stored stored :
                all.tailMap(after.isEmpty() ? prefix : after, false).values()) {
            if (page.size() == most || !stored.name().startsWith(prefix)) break;
            if (versions || stored.equals(live.get(stored.name()))) page.add(stored);
        }
        return page;
    }

    private static String position(String key, long generation) {
        return key + '\0' + generation;
    }
}
