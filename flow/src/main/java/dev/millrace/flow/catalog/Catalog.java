package dev.millrace.flow.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.index.ComponentIndexer;
import dev.millrace.api.setting.Component;
import dev.millrace.flow.text.Hints;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The components that flows can name. It reads the jars' indexes, and loads no class until one is asked for. */
public final class Catalog {
    private final List<ComponentType> types;
    private final ClassLoader libraries;
    private final Map<String, ComponentType> byName = new HashMap<>();
    private final Map<ClassLoader, Comments> comments = new ConcurrentHashMap<>();

    private Catalog(List<ComponentType> types, ClassLoader libraries) {
        this.libraries = libraries;
        this.types = List.copyOf(types);
        // In two rounds, so that a name that is in use today wins over one that another component once had.
        for (ComponentType type : types) {
            for (String former : type.formerTypes()) register(former, type);
        }
        for (ComponentType type : types) {
            register(type.className(), type);
            register(type.nifiType().orElse(type.className()), type);
        }
    }

    /** The components of every jar that the loader can see. */
    public static Catalog load(ClassLoader loader) {
        var types = new ArrayList<ComponentType>();
        try {
            for (URL index : Collections.list(loader.getResources(ComponentIndexer.INDEX))) {
                try (InputStream in = index.openStream()) {
                    for (String line :
                            new String(in.readAllBytes(), UTF_8).lines().toList()) {
                        List<String> cells = List.of(line.split("\t"));
                        String nifiType = cells.size() > 1 ? cells.get(1) : "";
                        var former = cells.subList(Math.min(2, cells.size()), cells.size());
                        types.add(new ComponentType(cells.getFirst(), nifiType, former, loader));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the index of components", e);
        }
        return new Catalog(types, loader);
    }

    /** Adds classes, which need no {@link Component} annotation. They hide others of the same name. */
    public Catalog with(Class<?>... classes) {
        var all = new ArrayList<>(types);
        for (Class<?> added : classes) {
            Component names = added.getAnnotation(Component.class);
            all.add(new ComponentType(
                    added.getName(),
                    names == null ? "" : names.nifi(),
                    names == null ? List.of() : List.of(names.formerly()),
                    added.getClassLoader()));
        }
        return new Catalog(all, libraries);
    }

    /** Finds a component by its class, its NiFi type or a former one, each with or without the package. */
    public Optional<ComponentType> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** A sentence that says what to do about a name that {@link #find} does not know. */
    public String hint(String unknownName) {
        var shortNames = new TreeSet<String>();
        for (String name : byName.keySet()) shortNames.add(ComponentType.shorten(name));
        return Hints.nearest(ComponentType.shorten(unknownName), shortNames)
                .orElse("\"millrace components\" lists those that there are.");
    }

    /** In the order of their short names. */
    public List<ComponentType> types() {
        return types.stream()
                .filter(type -> byName.get(type.className()) == type)
                .sorted(Comparator.comparing(ComponentType::name))
                .toList();
    }

    /** Loads the component's class and its documentation. */
    public Description describe(ComponentType type) {
        return Description.of(type, comments.computeIfAbsent(type.loader(), Comments::new));
    }

    /**
     * Makes a component. Meanwhile the thread's context class loader also sees the plugins' jars, so that the component can
     * give its client library a class that a setting names.
     */
    public <T extends @Nullable Object> T construct(Supplier<T> construction) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(libraries);
        try {
            return construction.get();
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    Catalog withLibraries(URL[] jars) {
        return new Catalog(types, new URLClassLoader("plugin-libraries", jars, libraries));
    }

    private void register(String fullName, ComponentType type) {
        byName.put(fullName, type);
        byName.put(ComponentType.shorten(fullName), type);
    }

    Catalog and(ComponentType added) {
        var all = new ArrayList<>(types);
        all.add(added);
        return new Catalog(all, libraries);
    }
}
