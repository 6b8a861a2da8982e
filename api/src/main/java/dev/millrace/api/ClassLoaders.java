package dev.millrace.api;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For client libraries that users supply, or that look for their own parts through the context class loader. */
public final class ClassLoaders {
    private static final Pattern URL_FORM = Pattern.compile("(?i)(https?|file):.*");

    private ClassLoaders() {}

    public interface Action<T extends @Nullable Object, E extends Exception> {
        T run() throws E;
    }

    /** The class path that a setting means by a URL, a file, or a folder with its jars. */
    public static List<URI> jarsAt(String location) throws IOException {
        if (URL_FORM.matcher(location).matches()) return List.of(URI.create(location));
        Path path = Path.of(location).toRealPath();
        if (!Files.isDirectory(path)) return List.of(path.toUri());
        try (Stream<Path> files = Files.list(path)) {
            Stream<Path> jars =
                    files.filter(file -> file.toString().endsWith(".jar")).sorted();
            return Stream.concat(Stream.of(path), jars).map(Path::toUri).toList();
        }
    }

    /** Runs the action with this as the context class loader, which the threads that it starts inherit. */
    public static <T extends @Nullable Object, E extends Exception> T using(ClassLoader loader, Action<T, E> action)
            throws E {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return action.run();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
