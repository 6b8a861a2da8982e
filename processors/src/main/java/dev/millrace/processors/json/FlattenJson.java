package dev.millrace.processors.json;

import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.expression.json.JsonNumber;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Encoding;
import dev.millrace.processors.content.JsonChecks;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns nested JSON into one level of keys such as {@code customer.address.city}, or back. Numbers keep their digits. */
@Component(
        nifi = "org.apache.nifi.processors.standard.FlattenJson",
        routes = {"success: With the new JSON.", "failure: The content is not JSON, or two keys clash."})
public record FlattenJson(Settings settings) implements Processor {
    /**
     * @param separator The character between the names in a key.
     * @param mode What becomes of arrays.
     * @param ignoreReserved Whether a name that holds the separator or a bracket is taken as it is, and not written as
     *     {@code ["a.b"]}. Such keys cannot be unflattened again.
     * @param direction Which way to go.
     * @param charset That of the content, and of the result.
     * @param pretty Whether each member gets a line of its own.
     */
    public record Settings(
            @Property(value = "Separator", nifi23 = "flatten-json-separator") @Default(".")
            Expression<Separator> separator,

            @Property(value = "Flatten Mode", nifi23 = "flatten-mode") @Default("KEEP_ARRAYS")
            Mode mode,

            @Property(value = "Ignore Reserved Characters", nifi23 = "ignore-reserved-characters") @Default("false")
            boolean ignoreReserved,

            @Property(value = "Return Type", nifi23 = "flatten-json-return-type") @Default("FLATTEN")
            Direction direction,

            @Property(value = "Character Set", nifi23 = "flatten-json-character-set") @Default("UTF-8")
            Charset charset,

            @Property(value = "Pretty Print JSON", nifi23 = "flatten-json-pretty-print-json") @Default("false")
            boolean pretty) {}

    /** One character. */
    public record Separator(char character) {
        public static Separator parse(String text) {
            if (text.length() == 1 && "\"[]".indexOf(text.charAt(0)) < 0) return new Separator(text.charAt(0));
            throw new IllegalArgumentException(
                    "\"" + text + "\" is no separator. Give one character, other than a quote or a bracket.");
        }
    }

    public enum Mode {
        /** Elements get keys such as {@code a[0].b}. */
        @Choice("normal")
        NORMAL,
        /** Arrays stay, and the objects in them are flattened one by one. */
        @Choice("keep arrays")
        KEEP_ARRAYS,
        /** Elements get keys such as {@code a.0.b}, as in MongoDB. */
        @Choice("dot notation")
        DOTS,
        /** Arrays that hold no object or array stay. */
        @Choice("keep primitive arrays")
        KEEP_PRIMITIVE_ARRAYS
    }

    public enum Direction {
        /** From nested to flat. */
        @Choice("flatten")
        FLATTEN,
        /** From flat to nested. */
        @Choice("unflatten")
        UNFLATTEN
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(List.of(settings.separator()));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var encoding = new Encoding(settings.charset());
        EachFile.orFail(batch, out, file -> {
            JsonChecks.checkFitsAsTree(file.content().size());
            Bytes json = JsonCursor.onlyValue(encoding.toUtf8(file.content(), out), Long.MAX_VALUE);
            Object result = reshape(
                    JsonTree.read(json, JsonNumber::new),
                    settings.separator().evaluate(file).character());
            out.send(Route.SUCCESS, file.withContent(encoding.fromUtf8(print(result, json.length()), out)));
        });
    }

    private Bytes print(@Nullable Object tree, int formerSize) {
        Bytes json = JsonTree.print(tree, Number::toString, formerSize + formerSize / 2);
        if (settings.pretty()) json = CompactJson.indented(json);
        // NiFi escapes these when it flattens, and a later step may be searching the text for them.
        return settings.direction() == Direction.FLATTEN ? CompactJson.inAscii(json, true) : json;
    }

    private @Nullable Object reshape(@Nullable Object tree, char separator) {
        return settings.direction() == Direction.FLATTEN
                ? new Flattener(settings.mode(), separator, settings.ignoreReserved()).flatten(tree)
                : new Unflattener(settings.mode(), separator).unflatten(tree);
    }
}
