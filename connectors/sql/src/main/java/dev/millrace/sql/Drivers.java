package dev.millrace.sql;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.OutageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Loads a JDBC driver from the user's jars, or else from those that Millrace includes. */
final class Drivers extends URLClassLoader {
    static final String MARIADB = "org.mariadb.jdbc.Driver";

    private static final Set<String> MYSQL = Set.of("com.mysql.cj.jdbc.Driver", "com.mysql.jdbc.Driver");
    private static final ClassLoader INCLUDED = Drivers.class.getClassLoader();

    private Drivers(List<URL> jars) {
        // The included drivers come last, so that the user's release of one of them wins.
        super(jars.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
    }

    /** A location that cannot be read is only a warning: flows from NiFi name jars of drivers that are included. */
    static Drivers at(@Nullable String locations, Consumer<String> warnings) {
        var jars = new ArrayList<URL>();
        for (String entry : Objects.requireNonNullElse(locations, "").split(",")) {
            if (entry.isBlank()) continue;
            try {
                for (URI jar : ClassLoaders.jarsAt(entry.strip())) jars.add(jar.toURL());
            } catch (IOException | IllegalArgumentException e) {
                warnings.accept(("The driver location %s cannot be read, so it is left out. "
                                + "Correct \"Database Driver Locations\", or clear it to use an included driver.")
                        .formatted(Redactor.withoutCredentials(entry.strip())));
            }
        }
        return new Drivers(jars);
    }

    static boolean isIncluded(String className) {
        return MYSQL.contains(className) || INCLUDED.getResource(classFile(className)) != null;
    }

    static String notFound(String className) {
        return ("There is no driver class %s. Name its jar in \"Database Driver Locations\", or use an included "
                        + "driver: org.sqlite.JDBC, org.postgresql.Driver or %s.")
                .formatted(className, MARIADB);
    }

    Driver load(String className) {
        boolean substitute = MYSQL.contains(className)
                && findResource(classFile(className)) == null
                && INCLUDED.getResource(classFile(className)) == null;
        try {
            return loadClass(substitute ? MARIADB : className)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ClassNotFoundException e) {
            throw new OutageException(notFound(className));
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw new OutageException(
                    "%s cannot be used as a JDBC driver (%s). Check the class name and the driver's jars."
                            .formatted(className, e));
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            return super.findClass(name);
        } catch (ClassNotFoundException e) {
            return INCLUDED.loadClass(name);
        }
    }

    @Override
    public void close() {
        try {
            super.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String classFile(String className) {
        return className.replace('.', '/') + ".class";
    }
}
