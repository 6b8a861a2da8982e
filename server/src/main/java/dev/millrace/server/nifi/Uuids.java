package dev.millrace.server.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** The UUIDs by which NiFi's clients know things. Each follows from an id or a name, so it outlasts a restart. */
final class Uuids {
    private static final Pattern SHAPE = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    /** A context has only its name, so one that a client has renamed is remembered. */
    private final Map<String, String> renamedContexts = new HashMap<>();

    static String of(String elementId) {
        return SHAPE.matcher(elementId).matches() ? elementId : derived("element", elementId);
    }

    static String derived(String kind, String name) {
        return UUID.nameUUIDFromBytes((kind + "/" + name).getBytes(UTF_8)).toString();
    }

    synchronized String ofContext(String name) {
        if (renamedContexts.containsKey(name)) return renamedContexts.get(name);
        String uuid = derived("context", name);
        while (renamedContexts.containsValue(uuid)) uuid = derived("context", uuid);
        return uuid;
    }

    synchronized void renameContext(String from, String to) {
        if (from.equals(to)) return;
        String uuid = ofContext(from);
        renamedContexts.remove(from);
        renamedContexts.put(to, uuid);
    }
}
