package dev.millrace.script.nifi;

import dev.millrace.api.Context;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A script's {@code context}. */
public final class ScriptContext {
    private final Context context;
    private final Map<String, ScriptProperty> properties;
    private final @Nullable ScriptSession session;

    /** The key of {@link #getProperties}. */
    public record Descriptor(String name) {
        public boolean isDynamic() {
            return true;
        }
    }

    public ScriptContext(Context context, Map<String, ScriptProperty> properties, @Nullable ScriptSession session) {
        this.context = context;
        this.properties = properties;
        this.session = session;
    }

    public ScriptProperty getProperty(String name) {
        return properties.getOrDefault(name, new ScriptProperty(null));
    }

    public ScriptProperty getProperty(Descriptor descriptor) {
        return getProperty(descriptor.name());
    }

    public Map<Descriptor, @Nullable String> getProperties() {
        var all = new LinkedHashMap<Descriptor, @Nullable String>();
        properties.forEach((name, property) -> all.put(new Descriptor(name), property.getValue()));
        return all;
    }

    public Map<String, @Nullable String> getAllProperties() {
        var all = new LinkedHashMap<String, @Nullable String>();
        properties.forEach((name, property) -> all.put(name, property.getValue()));
        return all;
    }

    public String getName() {
        return context.path().replaceAll(".* / | \\(\\w+\\)$", "");
    }

    @SuppressWarnings("DoNotCallSuggester") // Scripts call it, and are told what to do instead.
    public Object getControllerServiceLookup() {
        throw ScriptServices.notDeclared("controllerServiceLookup");
    }

    public ScriptState getStateManager() {
        return session().state;
    }

    @SuppressWarnings("NamedLikeContextualKeyword") // Scripts call it by this name.
    public void yield() {
        session().out.backOff();
    }

    private ScriptSession session() {
        if (session == null)
            throw new ProcessException("This can be done only while the script runs, and not when it starts or stops");
        return session;
    }
}
