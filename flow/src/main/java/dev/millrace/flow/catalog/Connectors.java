package dev.millrace.flow.catalog;

import dev.millrace.api.index.ComponentIndexer;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Adds the connectors to a catalog. Each is a small {@code NAME.jar}, whose manifest names its libraries in the folder
 * {@code NAME}. It has a class loader of its own, which opens nothing until a flow names one of its components.
 */
public final class Connectors {
    private Connectors() {}

    /** @throws PluginException for a jar that is broken */
    public static Catalog load(Path folder, Catalog builtIn) {
        if (!Files.isDirectory(folder)) return builtIn;
        var host = new HostView("dev.millrace.", "org.slf4j.");
        var installed = new ArrayList<ComponentType>();
        var remedies = new HashMap<String, String>();
        for (Path jar : Plugins.jars(folder)) {
            String file = jar.getFileName().toString();
            String name = file.substring(0, file.lastIndexOf('.'));
            var types = types(jar, new URLClassLoader(name, new URL[] {Plugins.address(jar)}, host));
            if (Files.isDirectory(folder.resolve(name))) {
                installed.addAll(types);
                continue;
            }
            String remedy = "It is in the connector " + name + ", which is not installed. Unpack the archive millrace-"
                    + name + " of this release where you unpacked Millrace.";
            types.forEach(type -> type.shortNames().forEach(known -> remedies.put(known, remedy)));
        }
        return builtIn.and(installed).lacking(remedies);
    }

    private static List<ComponentType> types(Path jar, ClassLoader loader) {
        try (var zip = new ZipFile(jar.toFile())) {
            ZipEntry index = zip.getEntry(ComponentIndexer.INDEX);
            if (index == null) throw new IOException("it lists no components");
            return ComponentType.listed(zip.getInputStream(index), loader);
        } catch (IOException e) {
            throw new PluginException(
                    jar, "it cannot be read as a connector (" + e.getMessage() + "). Unpack it again, or remove it.");
        }
    }
}
