package dev.millrace.flow.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.flow.model.Configuration;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind of step or service. Its names are known from the index; all else loads its class. */
public final class ComponentType {
    private final String className;
    private final String nifiType;
    private final List<String> formerTypes;
    private final ClassLoader loader;
    private @Nullable Blueprint blueprint;

    ComponentType(String className, String nifiType, List<String> formerTypes, ClassLoader loader) {
        this.className = className;
        this.nifiType = nifiType;
        this.formerTypes = List.copyOf(formerTypes);
        this.loader = loader;
    }

    /** Reads a jar's index of components. */
    static List<ComponentType> listed(InputStream index, ClassLoader loader) throws IOException {
        var types = new ArrayList<ComponentType>();
        for (String line : new String(index.readAllBytes(), UTF_8).lines().toList()) {
            List<String> cells = List.of(line.split("\t"));
            String nifiType = cells.size() > 1 ? cells.get(1) : "";
            var former = cells.subList(Math.min(2, cells.size()), cells.size());
            types.add(new ComponentType(cells.getFirst(), nifiType, former, loader));
        }
        return types;
    }

    /** The short name, such as {@code GetFile}. */
    public String name() {
        return shorten(className);
    }

    public String className() {
        return className;
    }

    /** Its full name in NiFi 2, if NiFi has it. */
    public Optional<String> nifiType() {
        return nifiType.isEmpty() ? Optional.empty() : Optional.of(nifiType);
    }

    /** Its full names in other releases of NiFi. */
    public List<String> formerTypes() {
        return formerTypes;
    }

    /** @throws LinkageError if it, or a library that it needs, is not on the class path */
    public Class<?> load() {
        try {
            return Class.forName(className, false, loader);
        } catch (ClassNotFoundException e) {
            throw new NoClassDefFoundError(className);
        }
    }

    public synchronized Blueprint blueprint() {
        if (blueprint == null) blueprint = new Blueprint(load());
        return blueprint;
    }

    /** Every name that it answers to, without packages. */
    List<String> shortNames() {
        return Stream.of(List.of(className), nifiType().stream().toList(), formerTypes)
                .flatMap(List::stream)
                .map(ComponentType::shorten)
                .toList();
    }

    ClassLoader loader() {
        return loader;
    }

    static String shorten(String type) {
        return Configuration.of(type).shortType();
    }

    @Override
    public String toString() {
        return name();
    }
}
