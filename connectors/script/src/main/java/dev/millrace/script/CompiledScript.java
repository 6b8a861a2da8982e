package dev.millrace.script;

import dev.millrace.script.nifi.NifiNames;
import groovy.lang.Binding;
import groovy.lang.GroovyClassLoader;
import groovy.lang.Script;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.codehaus.groovy.ast.ClassHelper;
import org.codehaus.groovy.control.ClassNodeResolver;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.CompilationUnit;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.customizers.ImportCustomizer;
import org.jspecify.annotations.Nullable;

/** A script, compiled against the stand-ins for NiFi's classes. */
final class CompiledScript implements Closeable {
    static final String NAME = "Script.groovy";
    private static final String CLASS_FILE = "Step" + NAME;

    private final GroovyClassLoader loader;
    private final Constructor<? extends Script> constructor;

    CompiledScript(ScriptSource source) throws IOException {
        var configuration = new CompilerConfiguration();
        // So that the names which NiFi imports for every script resolve.
        configuration.addCompilationCustomizers(new ImportCustomizer().addStarImports("org.apache.nifi.processor"));
        // Nothing is downloaded: @Grab is passed over.
        configuration.setDisabledGlobalASTTransformations(Set.of("groovy.grape.GrabAnnotationTransformation"));
        loader = new Loader(configuration);
        try {
            addLibraries(Objects.requireNonNullElse(source.libraries(), ""));
            String text = source.file() != null ? Files.readString(source.file()) : source.body();
            Class<?> compiled = loader.parseClass(text, CLASS_FILE);
            if (!Script.class.isAssignableFrom(compiled))
                throw new IOException("The script only declares classes. Add the statements to run.");
            constructor = compiled.asSubclass(Script.class).getConstructor();
        } catch (CompilationFailedException | NoSuchMethodException e) {
            loader.close();
            throw new IOException(explain(e), e);
        }
    }

    Class<?> type() {
        return constructor.getDeclaringClass();
    }

    /** A script keeps its variables, so each thread needs one of its own. */
    Script newInstance(Map<String, ?> variables) throws IOException {
        try {
            Script script = constructor.newInstance();
            script.setBinding(new Binding(new HashMap<>(variables)));
            return script;
        } catch (ReflectiveOperationException e) {
            throw new IOException(describe(Objects.requireNonNullElse(e.getCause(), e)), e);
        }
    }

    static String explain(Exception failure) {
        String message = String.valueOf(failure.getMessage())
                .replaceFirst("startup failed:\\s*", "")
                .replaceAll("\\w*" + Pattern.quote(NAME) + ": \\d+: ", "")
                .replaceFirst("\\s*\\d+ errors?\\s*$", "");
        String advice = message.contains("unable to resolve class")
                ? "\nPut a library's jar among the step's modules; of NiFi's own classes, only those for sessions, records, pools, caches and lookups exist."
                : "";
        return "the script does not compile: " + message + advice;
    }

    /** What went wrong in a run, and in which line of the script. */
    static String describe(Throwable failure) {
        String line = Stream.of(failure.getStackTrace())
                .filter(frame -> CLASS_FILE.equals(frame.getFileName()) && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> " in line " + frame.getLineNumber())
                .orElse("");
        return "The script failed" + line + ": " + failure.getClass().getSimpleName() + ": " + failure.getMessage();
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    private void addLibraries(String list) throws IOException {
        for (String entry : list.split("[,;]")) {
            if (entry.isBlank()) continue;
            Path path = Path.of(entry.strip().replaceFirst("/\\*(\\.jar)?$", ""));
            loader.addClasspath(path.toRealPath().toString());
            if (!Files.isDirectory(path)) continue;
            try (var jars = Files.newDirectoryStream(path, "*.jar")) {
                jars.forEach(jar -> loader.addClasspath(jar.toString()));
            }
        }
    }

    private static final class Loader extends GroovyClassLoader {
        Loader(CompilerConfiguration configuration) {
            super(CompiledScript.class.getClassLoader(), configuration);
        }

        @Override
        protected CompilationUnit createCompilationUnit(CompilerConfiguration configuration, CodeSource source) {
            CompilationUnit unit = super.createCompilationUnit(configuration, source);
            unit.setClassNodeResolver(new ClassNodeResolver() {
                @Override
                public @Nullable LookupResult findClassNode(String name, CompilationUnit compiling) {
                    Class<?> standIn = NifiNames.standInFor(name);
                    return standIn == null
                            ? super.findClassNode(name, compiling)
                            : new LookupResult(null, ClassHelper.make(standIn));
                }
            });
            return unit;
        }
    }
}
