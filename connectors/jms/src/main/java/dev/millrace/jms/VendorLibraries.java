package dev.millrace.jms;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.MisconfiguredException;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jars of a vendor's client: those that a setting names, and then the plugins' libraries. */
final class VendorLibraries implements AutoCloseable {
    private final String property;
    private final String locations;
    private final List<URL> pluginJars;
    private @Nullable URLClassLoader loader;

    /** Call it from a component's constructor, whose context class loader has the plugins' jars. */
    VendorLibraries(String property, @Nullable String locations) {
        this.property = property;
        this.locations = Objects.requireNonNullElse(locations, "");
        // That loader cannot see the JMS API of this connector, so its jars are loaded anew.
        this.pluginJars = Thread.currentThread().getContextClassLoader() instanceof URLClassLoader plugins
                ? List.of(plugins.getURLs())
                : List.of();
    }

    synchronized ClassLoader loader() {
        if (loader == null) loader = new URLClassLoader("jms-client", jars(), ConnectionFactory.class.getClassLoader());
        return loader;
    }

    private URL[] jars() {
        var jars = new ArrayList<URL>();
        for (String entry : locations.split(",", -1)) {
            if (entry.isBlank()) continue;
            try {
                for (URI jar : ClassLoaders.jarsAt(entry.strip())) jars.add(jar.toURL());
            } catch (IOException | IllegalArgumentException e) {
                throw new MisconfiguredException(
                        "%s cannot be read. Correct \"%s\"."
                                .formatted(Failures.masked(entry.strip(), List.of()), property),
                        null);
            }
        }
        jars.addAll(pluginJars);
        return jars.toArray(URL[]::new);
    }

    Class<?> load(String className) {
        try {
            return loader().loadClass(className);
        } catch (ClassNotFoundException | LinkageError e) {
            throw unusable(className, e);
        }
    }

    /** Says why a class of the client could not be loaded or made. */
    MisconfiguredException unusable(String className, Throwable cause) {
        if (String.valueOf(cause.getMessage()).matches("(?s).*javax[./]jms[./].*")) {
            return new MisconfiguredException(forJavax(className), null);
        }
        return new MisconfiguredException(
                "%s cannot be loaded (%s). Name the jars of the broker's client in \"%s\", or put them in the folder lib of the plugins."
                        .formatted(className, cause, property),
                null);
    }

    static ConnectionFactory asFactory(Object found) {
        if (found instanceof ConnectionFactory factory) return factory;
        String name = found.getClass().getName();
        throw new MisconfiguredException(
                usesJavax(found.getClass())
                        ? forJavax(name)
                        : name + " is not a JMS connection factory. Name one that is.",
                null);
    }

    private static boolean usesJavax(@Nullable Class<?> type) {
        return type != null
                && (type.getName().startsWith("javax.jms.")
                        || usesJavax(type.getSuperclass())
                        || Stream.of(type.getInterfaces()).anyMatch(VendorLibraries::usesJavax));
    }

    static String forJavax(String className) {
        return className + " is written for javax.jms, and Millrace uses jakarta.jms. Use the vendor's Jakarta client,"
                + " such as activemq-client 6, artemis-jakarta-client, qpid-jms-client 2, or com.ibm.mq.jakarta.client with"
                + " the class com.ibm.mq.jakarta.jms.MQConnectionFactory. The broker can stay as it is.";
    }

    @Override
    public synchronized void close() throws IOException {
        if (loader != null) loader.close();
    }
}
