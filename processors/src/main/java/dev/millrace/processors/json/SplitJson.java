package dev.millrace.processors.json;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.EvaluateJsonPath.NullText;
import dev.millrace.processors.content.Fragments;
import dev.millrace.records.json.JsonScanner;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * Makes a FlowFile of each element of a JSON array. Objects and arrays come out as compact JSON, strings without their
 * quotes, and numbers with every digit. With a path such as {@code $}, {@code $.orders} or {@code $.data.orders[*]} the
 * document may be of any size.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.SplitJson",
        routes = {
            "split: The elements.",
            "original: The input, once it is split.",
            "failure: The content is not JSON, or the path selects no array."
        })
public record SplitJson(Settings settings) implements Processor {
    public static final Route SPLIT = new Route("split");

    /** A UUID that all splits of one input share, with the input. */
    @Writes
    static final String IDENTIFIER = Fragments.IDENTIFIER;
    /** The number of the split, from 0. */
    @Writes
    static final String INDEX = Fragments.INDEX;
    /** The number of splits. The input gets it too. */
    @Writes
    static final String COUNT = Fragments.COUNT;
    /** The input's {@code filename}. */
    @Writes
    static final String ORIGINAL_FILENAME = Fragments.ORIGINAL_FILENAME;

    /**
     * @param path Selects the array, or with a wildcard or a filter the elements themselves.
     * @param nullText The content for an element that is null.
     * @param maxStringLength Content with a longer string fails.
     */
    public record Settings(
            @Property("JsonPath Expression") ArrayPath path,

            @Property("Null Value Representation") @Default("EMPTY")
            NullText nullText,

            @Property(value = "Max String Length", formerly = "max-string-length") @Default("20 MB")
            DataSize maxStringLength) {}

    @Override
    public Set<Route> routes() {
        return Set.of(SPLIT, Route.ORIGINAL, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> {
            var fragments = new Fragments(file, 0);
            settings.path()
                    .split(
                            file.content(),
                            settings.maxStringLength().bytes(),
                            (json, source) -> out.send(SPLIT, fragments.next(contentOf(json, source))));
            out.send(Route.ORIGINAL, fragments.finish());
        });
    }

    private Content contentOf(Bytes json, Content source) {
        int from = json.offset();
        return switch (json.array()[from]) {
            case '"' -> Content.of(JsonScanner.string(json.array(), from, from + json.length()));
            case 'n' -> settings.nullText() == NullText.WORD ? source : Bytes.EMPTY;
            default -> {
                Bytes compact = CompactJson.of(json);
                yield compact == json ? source : compact;
            }
        };
    }
}
