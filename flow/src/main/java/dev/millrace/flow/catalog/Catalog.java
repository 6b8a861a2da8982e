package dev.millrace.flow.catalog;

import dev.millrace.api.ClassLoaders;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The components that flows can name. It reads the jars' indexes, and loads no class until one is asked for. */
public final class Catalog {
    private final List<ComponentType> types;
    private final ClassLoader libraries;

    /** What to do about each component whose connector is not installed, by its short names. */
    private final Map<String, String> absent;

    private final Map<String, ComponentType> byName = new HashMap<>();
    private final Map<ClassLoader, Comments> comments = new ConcurrentHashMap<>();

    private Catalog(List<ComponentType> types, ClassLoader libraries, Map<String, String> absent) {
        this.absent = Map.copyOf(absent);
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
                    types.addAll(ComponentType.listed(in, loader));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the index of components", e);
        }
        return new Catalog(types, loader, Map.of());
    }

    /** As {@link #load}, on a thread of its own. */
    public static CompletableFuture<Catalog> loadSoon(ClassLoader loader) {
        return CompletableFuture.supplyAsync(
                () -> load(loader), Thread.ofPlatform().daemon()::start);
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
        return new Catalog(all, libraries, absent);
    }

    /** Finds a component by its class, its NiFi type or a former one, each with or without the package. */
    public Optional<ComponentType> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** A sentence that says what to do about a name that {@link #find} does not know. */
    public String hint(String unknownName) {
        String remedy = absent.get(ComponentType.shorten(unknownName));
        if (remedy != null) return remedy;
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
        return ClassLoaders.using(libraries, construction::get);
    }

    Catalog withLibraries(URL[] jars) {
        return new Catalog(types, new URLClassLoader("plugin-libraries", jars, libraries), absent);
    }

    private void register(String fullName, ComponentType type) {
        byName.put(fullName, type);
        byName.put(ComponentType.shorten(fullName), type);
    }

    Catalog lacking(Map<String, String> remedies) {
        return new Catalog(types, libraries, remedies);
    }

    Catalog and(List<ComponentType> added) {
        var all = new ArrayList<>(types);
        all.addAll(added);
        return new Catalog(all, libraries, absent);
    }
}
