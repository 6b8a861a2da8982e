package dev.millrace.flow.catalog;

import dev.millrace.api.Step;
import dev.millrace.api.index.ComponentIndexer;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** The JDK and some packages of Millrace: the parent of a class loader that must see none of Millrace's libraries. */
final class HostView extends ClassLoader {
    private static final ClassLoader HOST = Step.class.getClassLoader();

    private final List<String> packages;

    HostView(String... packages) {
        super("millrace", getPlatformClassLoader());
        this.packages = List.of(packages);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        // The annotation that makes a setting optional must be the one that the binder looks for.
        if (name.startsWith("org.jspecify.") || packages.stream().anyMatch(name::startsWith))
            return HOST.loadClass(name);
        throw new ClassNotFoundException(name);
    }

    /** Millrace documents the settings that a component can include from it. */
    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return name.equals(ComponentIndexer.COMMENTS) ? HOST.getResources(name) : Collections.emptyEnumeration();
    }
}
