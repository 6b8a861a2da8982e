package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.read.FlowBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a flow in Millrace's own format. It needs no catalog: whether the components fit is for the planner to say. */
public final class YamlReader {
    static final int MAX_INCLUDE_DEPTH = 20;
    static final int MAX_INCLUDES = 1000;

    private final Budget budget = new Budget();
    private final Habits habits = new Habits();
    private final List<ParameterContext> contexts = new ArrayList<>();
    /** The files being read, the outermost first; none if the flow came from elsewhere. */
    private final Deque<Path> open = new ArrayDeque<>();

    private String flowName = "";
    private int includes;

    YamlReader(@Nullable Path file) {
        if (file != null) open.add(file);
    }

    /** @throws UnreadableFlowException with the file and the line */
    public static Flow read(Path file, byte[] content) {
        var reader = new YamlReader(file);
        return reader.flow(reader.parse(file.toString(), content));
    }

    /** As {@link #read(Path, byte[])}, for content that is not a file and so cannot include any. */
    public static Flow read(String name, byte[] content) {
        var reader = new YamlReader(null);
        return reader.flow(reader.parse(name, content));
    }

    Flow flow(Yaml document) {
        String file = document.location().file();
        String stem = file.replaceFirst("^.*[/\\\\]", "").replaceFirst("\\.[^.]*$", "");
        flowName = document.get("name").text(stem);
        for (Yaml listed : document.get("parameter contexts").fields().values()) {
            ParameterContext context = ParameterReader.context(listed);
            contexts.add(context);
            habits.noteListed(context);
        }
        var layout = new Layout(Ids.ROOT, List.of(document.get("layout")));
        Header header = layout.header(document, document.get("id").text(Ids.ROOT_ID), stem, Layout.ROOT);
        Group root = new GroupReader(this, header, layout, 0)
                .read(document, document, null)
                .group();
        return new Flow(root, contexts, document.get("external services").texts());
    }

    Yaml parse(String name, byte[] content) {
        return parse(YamlText.decode(name, content, budget));
    }

    Yaml parse(YamlText text) {
        Yaml document = YamlParser.parse(text, budget);
        if (!document.isMap())
            throw document.unreadable("this is not a flow, which has keys such as \"name\" and \"steps\".");
        if (document.has("flowContents"))
            throw document.unreadable("this is a NiFi flow definition. Give the file a name that ends in .json.");
        Yaml format = document.get("format");
        if (!format.isEmpty() && format.number() != Part.FORMAT) {
            throw format.unreadable("the flow is in format " + format.text() + ", and this Millrace reads format "
                    + Part.FORMAT + "." + (format.number() > Part.FORMAT ? " Upgrade Millrace." : ""));
        }
        return Part.FLOW.check(document);
    }

    /** Reads the file that an {@code include} names, and keeps it open for what that includes in turn. */
    <T> T include(Yaml include, Function<Yaml, T> use) {
        Path file = locate(include);
        if (open.size() > MAX_INCLUDE_DEPTH)
            throw include.unreadable(
                    "files include each other more than " + MAX_INCLUDE_DEPTH + " deep here, which is the limit.");
        if (++includes > MAX_INCLUDES)
            throw include.unreadable(
                    "the flow includes files more than " + MAX_INCLUDES + " times, which is the limit.");
        byte[] content = FlowBytes.read(file, include.location());
        budget.spendBytes(content.length, include.location());
        Yaml document = parse(YamlText.decode(file.toString(), content, new Budget()));
        for (String key : List.of("parameter contexts", "external services")) {
            if (document.has(key))
                throw document.get(key)
                        .unreadable("an included file cannot have \"" + key + "\". Move that to the main file.");
        }
        open.addLast(file);
        T result = use.apply(document);
        open.removeLast();
        return result;
    }

    private Path locate(Yaml include) {
        if (open.isEmpty()) throw include.unreadable("only a flow that is read from a file can include others.");
        try {
            Path file = open.getLast().resolveSibling(include.requiredText());
            if (!Files.isRegularFile(file))
                throw include.unreadable(
                        "there is no file " + file + " to include. Paths start at the including file's folder.");
            for (Path outer : open) {
                if (!Files.isSameFile(outer, file)) continue;
                String circle = open.stream().map(Path::toString).collect(Collectors.joining(" -> "));
                throw include.unreadable("files include each other in a circle: " + circle + " -> " + file
                        + ". Remove one of these links.");
            }
            return file;
        } catch (InvalidPathException | IOException e) {
            throw include.unreadable("this file cannot be included: " + e.getMessage());
        }
    }

    void add(ParameterContext context) {
        contexts.add(context);
    }

    String flowName() {
        return flowName;
    }

    Habits habits() {
        return habits;
    }
}
