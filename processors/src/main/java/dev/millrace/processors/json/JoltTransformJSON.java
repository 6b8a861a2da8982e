package dev.millrace.processors.json;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.JsonChecks;
import dev.millrace.processors.content.Lines;
import dev.millrace.records.json.JsonScanner;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reshapes JSON with a Jolt specification. Numbers that no function touches keep their digits. */
@Component(
        nifi = "org.apache.nifi.processors.jolt.JoltTransformJSON",
        formerly = "org.apache.nifi.processors.standard.JoltTransformJSON",
        bundle = "nifi-jolt-nar",
        routes = {"success: With the new JSON.", "failure: It is not JSON, or the specification cannot be applied."})
public final class JoltTransformJSON implements Processor {
    /** {@code application/json}, or {@code application/jsonl} for lines. It stays if the JSON is an attribute's. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param source Where the JSON is. The result takes its place.
     * @param attribute The name of the attribute that holds the JSON.
     * @param pretty Whether each member gets a line of its own.
     * @param maxStringLength JSON with a longer string fails.
     * @param asciiOnly Whether characters beyond ASCII are written as escapes.
     */
    @NoEffect(value = "Transform Cache Size", because = "The recent specifications are always kept compiled.")
    public record Settings(
            @Include JoltSettings jolt,

            @Property(value = "JSON Source", since = Since.LATER_NIFI) @Default("CONTENT")
            Origin source,

            @Property(value = "JSON Source Attribute", since = Since.LATER_NIFI)
            @When(property = "JSON Source", is = "ATTRIBUTE", required = true)
            @Nullable
            String attribute,

            @Property(value = "Pretty Print", formerly = "pretty_print")
            @Default("false")
            @When(
                    property = "JSON Source",
                    is = {"CONTENT", "ATTRIBUTE"})
            boolean pretty,

            @Property("Max String Length") @Default("20 MB") DataSize maxStringLength,

            @Property(value = "Retain Unicode Escape Sequences", since = Since.LATER_NIFI) @Default("false")
            boolean asciiOnly) {}

    public enum Origin {
        /** The content is one document. */
        @Choice("FLOW_FILE")
        CONTENT,
        /** An attribute is. */
        @Choice("ATTRIBUTE")
        ATTRIBUTE,
        /** Each line of the content is, and there may be any number. Blank lines are left out. */
        @Choice("JSON_LINES")
        LINES
    }

    private final Settings settings;
    private final JoltSpecifications specifications;

    public JoltTransformJSON(Settings settings) {
        this.settings = settings;
        specifications = new JoltSpecifications(settings.jolt());
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return specifications.purity();
    }

    @Override
    public void start(Context context) throws IOException {
        specifications.start();
    }

    @Override
    public void close() throws IOException {
        specifications.close();
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            JoltChain chain = specifications.of(file);
            FlowFile result = switch (settings.source()) {
                case CONTENT ->
                    file.withContent(transform(file.content(), chain)).with(MIME_TYPE, "application/json");
                case LINES ->
                    file.withContent(transformLines(file.content(), chain, out)).with(MIME_TYPE, "application/jsonl");
                case ATTRIBUTE -> transformAttribute(file, requireNonNull(settings.attribute()), chain);
            };
            out.send(Route.SUCCESS, result);
        });
    }

    private FlowFile transformAttribute(FlowFile file, String name, JoltChain chain) throws IOException {
        String json = file.attribute(name);
        if (json == null || json.isBlank()) {
            throw new BadDataException("The attribute \"" + name + "\" is missing or empty. Set it to the JSON.");
        }
        return file.with(name, transform(Content.of(json), chain).text());
    }

    private Content transformLines(Content content, JoltChain chain, Contents contents) throws IOException {
        ContentWriter results = contents.newContent(content.size());
        try (var lines = new Lines(content)) {
            for (long number = 1; lines.next(); number++) {
                Bytes line = lines.bytes();
                if (new JsonCursor(line, Long.MAX_VALUE).peek() == JsonScanner.END) continue;
                try {
                    transform(line, chain).writeTo(results);
                } catch (BadDataException e) {
                    throw new BadDataException("In the document on line " + number + ": " + e.getMessage(), e);
                }
                results.write('\n');
            }
        }
        return results.finish();
    }

    private Bytes transform(Content document, JoltChain chain) throws IOException {
        JsonChecks.checkFitsAsTree(document.size());
        Bytes json = valid(document.bytes());
        var numbers = new JoltNumbers();
        Bytes result = JsonTree.print(chain.apply(JsonTree.read(json, numbers::read)), numbers::print, json.length());
        if (settings.pretty()) result = CompactJson.indented(result);
        return settings.asciiOnly() ? CompactJson.inAscii(result, false) : result;
    }

    private Bytes valid(Bytes document) throws IOException {
        long maxStringLength = settings.maxStringLength().bytes();
        try {
            return JsonCursor.onlyValue(document, maxStringLength);
        } catch (BadDataException mayHaveComments) {
            return JsonCursor.onlyValue(JsonComments.blanked(document), maxStringLength);
        }
    }
}
