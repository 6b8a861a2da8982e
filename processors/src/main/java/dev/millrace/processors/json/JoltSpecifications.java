package dev.millrace.processors.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Purity;
import dev.millrace.api.setting.SettingException;
import dev.millrace.expression.RecentResults;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Piece;
import dev.millrace.processors.file.FileErrors;
import dev.millrace.processors.file.PathSetting;
import dev.millrace.records.json.JsonScanner;
import dev.millrace.records.json.JsonText;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gives the compiled specification for each FlowFile, and remembers the recent ones. */
final class JoltSpecifications implements Closeable {
    /** Anything else names a file. */
    private static final Pattern INLINE = Pattern.compile("\\s*(?:[\\[{]|//|/\\*)");
    /** Fixed texts are divided at these to see whether a string is open. */
    private static final Pattern ESCAPE_OR_QUOTE = Pattern.compile("\\\\.|\"");

    /** @param quoted whether it is a bare attribute within a string of the specification */
    private record Part(Piece piece, boolean quoted) {}

    private final JoltSettings settings;
    private final List<Part> parts = new ArrayList<>();
    private final Function<String, Function<String, JoltChain>> compiled;
    private ClassLoader classes = JoltSpecifications.class.getClassLoader();
    private @Nullable URLClassLoader modules;
    private @Nullable JoltChain constant;

    JoltSpecifications(JoltSettings settings) {
        this.settings = settings;
        compiled = new RecentResults<>(
                operation -> new RecentResults<>(text -> new JoltChain(operation, read(text), classes)));
        if (settings.specification() != null && settings.operation() != JoltOperation.SORT)
            divide(settings.specification());
        try {
            if (isConstant()
                    && settings.modules() == null
                    && INLINE.matcher(text(anyFile())).lookingAt()) constant = of(anyFile());
        } catch (BadDataException e) {
            throw new SettingException(JoltSettings.SPECIFICATION, requireNonNull(e.getMessage()));
        }
    }

    Purity purity() {
        // Nothing is known of what a class of the user's does.
        if (settings.modules() != null) return Purity.ORDERED;
        return EachFile.purityOf(Arrays.asList(settings.specification(), settings.customClass()));
    }

    /** Does what needs files, which checking a flow must not touch. */
    void start() throws IOException {
        if (settings.modules() != null) classes = modules = new URLClassLoader(jars(settings.modules()), classes);
        if (isConstant()) constant = of(anyFile());
    }

    JoltChain of(FlowFile file) {
        if (constant != null) return constant;
        Expression<String> customClass = settings.customClass();
        return compiled.apply(customClass == null ? settings.operation().nameInChain() : customClass.evaluate(file))
                .apply(text(file));
    }

    @Override
    public void close() throws IOException {
        if (modules != null) modules.close();
    }

    private static FlowFile anyFile() {
        return FlowFile.create(Bytes.EMPTY, 0);
    }

    private boolean isConstant() {
        return (settings.customClass() == null
                        || settings.customClass().constant().isPresent())
                && parts.stream()
                        .allMatch(part -> part.piece().expression().constant().isPresent());
    }

    private void divide(Expression<String> specification) {
        boolean inString = false;
        for (Piece piece : Piece.of(specification)) {
            // With functions, the author shapes the text, and may mean to end the string.
            parts.add(new Part(
                    piece,
                    inString
                            && piece.fixed() == null
                            && !piece.expression().text().contains(":")));
            if (piece.fixed() == null) continue;
            inString ^= ESCAPE_OR_QUOTE
                                    .matcher(piece.fixed())
                                    .results()
                                    .filter(found -> found.group().equals("\""))
                                    .count()
                            % 2
                    == 1;
        }
    }

    private String text(FlowFile file) {
        if (parts.isEmpty()) return "{}";
        var text = new StringBuilder();
        for (Part part : parts) {
            String value = part.piece().expression().evaluate(file);
            text.append(part.quoted() ? withinQuotes(value) : value);
        }
        if (INLINE.matcher(text).lookingAt()) return text.toString();
        return new PathSetting(JoltSettings.SPECIFICATION, requireNonNull(settings.specification()))
                .evaluate(file)
                .toString();
    }

    /** Escapes a value that would end or break its string. One that has been escaped already stays as it is. */
    private static String withinQuotes(String value) {
        byte[] asItIs = ("\"" + value + "\"").getBytes(UTF_8);
        try {
            var scanner = new JsonScanner().reset(asItIs, 0, asItIs.length);
            scanner.skipValue();
            return scanner.position() == asItIs.length ? value : escaped(value);
        } catch (JsonScanner.Malformed e) {
            return escaped(value);
        }
    }

    private static String escaped(String value) {
        byte[] quoted = JsonText.quoted(value);
        return new String(quoted, 1, quoted.length - 2, UTF_8);
    }

    private static Bytes read(String text) {
        if (INLINE.matcher(text).lookingAt()) return Bytes.of(text.getBytes(UTF_8));
        try {
            return Bytes.of(Files.readAllBytes(Path.of(text)));
        } catch (IOException e) {
            throw new BadDataException(
                    "The Jolt Specification is not JSON, and cannot be read as the file %s: %s."
                            .formatted(text, FileErrors.reason(e)),
                    e);
        }
    }

    private static URL[] jars(String modules) throws IOException {
        var urls = new ArrayList<URL>();
        for (String name : modules.split(",", -1)) {
            if (name.isBlank()) continue;
            Path module = Path.of(name.strip()).toRealPath();
            urls.add(module.toUri().toURL());
            if (!Files.isDirectory(module)) continue;
            try (var jars = Files.newDirectoryStream(module, "*.jar")) {
                for (Path jar : jars) urls.add(jar.toUri().toURL());
            }
        }
        return urls.toArray(new URL[0]);
    }
}
