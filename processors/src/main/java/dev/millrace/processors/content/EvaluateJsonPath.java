package dev.millrace.processors.content;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.records.json.JsonSelector;
import java.io.IOException;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks values out of JSON content with JSONPaths, into attributes or as the new content. Numbers keep their digits.
 * Content that is not JSON goes to {@code failure}.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.EvaluateJsonPath",
        routes = {
            "matched: The paths were evaluated.",
            "unmatched: The path for the content selects nothing.",
            "failure: The content is not JSON, or a result is not of the Return Type."
        })
public final class EvaluateJsonPath implements Processor {
    /**
     * @param destination Where the results go.
     * @param returnType Whether a result may be an object or an array.
     * @param notFound What to do about a path that finds nothing.
     * @param nullText The text of a JSON null.
     * @param maxStringLength Content with a longer string fails.
     * @param paths One JSONPath per property, such as {@code $.customer.id}. The property's name is the attribute's.
     */
    public record Settings(
            @Property("Destination") @Default("CONTENT") Destination destination,
            @Property("Return Type") @Default("AUTO") ReturnType returnType,

            @Property("Path Not Found Behavior") @Default("IGNORE") @When(property = "Destination", is = "ATTRIBUTE")
            NotFound notFound,

            @Property("Null Value Representation") @Default("EMPTY")
            NullText nullText,

            @Property(value = "Max String Length", formerly = "max-string-length") @Default("20 MB")
            DataSize maxStringLength,

            @Dynamic SequencedMap<String, JsonSelector> paths) {}

    public enum Destination {
        /** The result of the one path replaces the content. If there is none, the FlowFile goes to {@code unmatched}. */
        @Choice("flowfile-content")
        CONTENT,
        /** Each result becomes an attribute, and the FlowFile goes to {@code matched}. */
        @Choice("flowfile-attribute")
        ATTRIBUTE
    }

    public enum ReturnType {
        /** {@code json} for content, and {@code scalar} for attributes. */
        @Choice("auto-detect")
        AUTO,
        /** An object or an array is printed as JSON. */
        @Choice("json")
        JSON,
        /** An object or an array sends the FlowFile to {@code failure}. */
        @Choice("scalar")
        SCALAR
    }

    public enum NotFound {
        /** Sets the attribute to empty text, and warns. */
        @Choice("warn")
        WARN,
        /** Sets the attribute to empty text. */
        @Choice("ignore")
        IGNORE,
        /** Leaves the attribute as it is. */
        @Choice("skip")
        SKIP
    }

    public enum NullText {
        /** No text. */
        @Choice("empty string")
        EMPTY,
        /** The word {@code null}. */
        @Choice("the string 'null'")
        WORD
    }

    private final Settings settings;
    private final AttributeNames names;
    private final JsonSelection selection;
    private @Nullable Context context;

    public EvaluateJsonPath(Settings settings) {
        boolean toContent = settings.destination() == Destination.CONTENT;
        if (toContent && settings.paths().size() != 1) {
            throw new SettingException(
                    "Destination",
                    "The content takes the result of exactly one JSONPath, but there are %d. Give one, or choose flowfile-attribute."
                            .formatted(settings.paths().size()));
        }
        this.settings = settings;
        this.names = AttributeNames.of(settings.paths().keySet());
        boolean scalar =
                settings.returnType() == ReturnType.AUTO ? !toContent : settings.returnType() == ReturnType.SCALAR;
        var rules = new JsonSelection.Rules(
                scalar,
                !toContent,
                settings.nullText() == NullText.WORD ? "null" : "",
                settings.maxStringLength().bytes());
        this.selection = new JsonSelection(List.copyOf(settings.paths().values()), rules);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.MATCHED, Route.UNMATCHED, Route.FAILURE);
    }

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        JsonSelection.Reader reader = selection.newReader();
        for (FlowFile file : batch) {
            try {
                @Nullable String[] results = reader.read(file.content());
                if (settings.destination() == Destination.ATTRIBUTE)
                    out.send(Route.MATCHED, withAttributes(file, results));
                else sendAsContent(file, results[0], out);
            } catch (BadDataException e) {
                out.fail(file, requireNonNull(e.getMessage()));
            }
        }
    }

    private static void sendAsContent(FlowFile file, @Nullable String result, Output out) {
        if (result == null) out.send(Route.UNMATCHED, file);
        else out.send(Route.MATCHED, file.withContent(Content.of(result)));
    }

    private FlowFile withAttributes(FlowFile file, @Nullable String[] results) {
        for (int i = 0; i < results.length; i++) {
            if (results[i] != null) continue;
            String name = names.get(i);
            results[i] = settings.notFound() == NotFound.SKIP ? file.attribute(name) : "";
            if (settings.notFound() == NotFound.WARN) {
                String message = "%s has nothing at %s, so \"%s\" is empty."
                        .formatted(file, settings.paths().get(name), name);
                requireNonNull(context, "not started").report(Severity.WARN, message);
            }
        }
        return file.with(names, (Object[]) results);
    }
}
