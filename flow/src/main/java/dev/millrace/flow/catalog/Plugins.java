package dev.millrace.flow.catalog;

import dev.millrace.api.Service;
import dev.millrace.api.Step;
import dev.millrace.api.index.ComponentIndexer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Adds the components of jars to a catalog. Each jar sees the JDK, the API and itself, and nothing else. */
public final class Plugins {
    private Plugins() {}

    /** @throws PluginException for a jar that is broken, or has a component whose name is taken */
    public static Catalog load(Path folder, Catalog builtIn) {
        Catalog catalog = builtIn;
        var jarOf = new HashMap<ComponentType, Path>();
        for (Path jar : jars(folder)) {
            for (ComponentType type : open(jar).types()) {
                for (String name : type.shortNames()) {
                    ComponentType holder = catalog.find(name).orElse(null);
                    if (holder == null) continue;
                    throw new PluginException(
                            jar,
                            "the name \"" + name + "\" of its component " + type.className()
                                    + " is taken by " + holder.className()
                                    + (jarOf.containsKey(holder) ? " in " + jarOf.get(holder) : ", which is built in")
                                    + ". Rename the component, or remove the jar.");
                }
                verify(type, jar);
                jarOf.put(type, jar);
                catalog = catalog.and(List.of(type));
            }
        }
        return catalog.withLibraries(libraries(folder));
    }

    /** The plugins' own jars, and those in the folder {@code lib}, which need hold no components. */
    private static URL[] libraries(Path folder) {
        Path more = folder.resolve("lib");
        return Stream.concat(jars(folder).stream(), Files.isDirectory(more) ? jars(more).stream() : Stream.empty())
                .map(Plugins::address)
                .toArray(URL[]::new);
    }

    static URL address(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Path> jars(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new PluginException(
                    folder, "this is not a folder that can be read. Name the one that holds the plugins' jars.");
        }
    }

    private static Catalog open(Path jar) {
        // A class loader would pass over a damaged jar in silence.
        try (var file = new JarFile(jar.toFile())) {
            if (file.getEntry(ComponentIndexer.INDEX) == null) {
                throw new PluginException(
                        jar,
                        "it lists no components. Mark them @Component and compile with -proc:full;"
                                + " if it is a library, move it to the folder lib inside this one.");
            }
            return Catalog.load(
                    new URLClassLoader(jar.toString(), new URL[] {address(jar)}, new HostView("dev.millrace.api.")));
        } catch (IOException | UncheckedIOException e) {
            throw new PluginException(
                    jar, "it cannot be read as a jar (" + e.getMessage() + "). Copy it again, or remove it.");
        }
    }

    private static void verify(ComponentType type, Path jar) {
        String fault = "its component " + type.name() + " cannot be loaded: ";
        try {
            if (!Step.class.isAssignableFrom(type.load()) && !Service.class.isAssignableFrom(type.load())) {
                throw new PluginException(
                        jar, fault + "it is neither a step nor a service. Make it implement Processor, say.");
            }
            type.blueprint().settings().forEach(type.blueprint()::conditionsInWords);
        } catch (IllegalStateException e) {
            throw new PluginException(jar, fault + e.getMessage() + ".");
        } catch (LinkageError | TypeNotPresentException e) {
            throw new PluginException(
                    jar,
                    fault + e + ". Build it for this Java and this millrace-api, with its libraries inside the jar.");
        }
    }
}
