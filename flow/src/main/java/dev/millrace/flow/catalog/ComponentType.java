package dev.millrace.flow.catalog;

import dev.millrace.flow.model.Configuration;
import java.util.List;
import java.util.Optional;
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
