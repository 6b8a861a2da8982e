package dev.millrace.processors.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.processors.content.EachFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Replaces text in the content, or adds text to it: all at once, or line by line in content of any size. */
@Component(
        nifi = "org.apache.nifi.processors.standard.ReplaceText",
        routes = {
            "success: Changed, or with nothing to change.",
            "failure: Larger than the buffer, not in the Character Set, or too much for the regular expression."
        })
public final class ReplaceText implements Processor {
    private static final String SEARCH = "Search Value";
    private static final String EVERYTHING = "(?s)(^.*$)";

    /**
     * @param strategy How the text is changed.
     * @param search The regular expression or text to look for. A line is searched with its line break.
     * @param replacement The new text. With Regex Replace, {@code $1} or <code>${'$1':toUpper()}</code> is a group of the
     *     match, and a backslash makes the next character stand for itself.
     * @param prefix Goes before the text.
     * @param suffix Goes after the text, but before a line's break.
     * @param charset That of the content, and of the result.
     * @param bufferSize The longest line, or the largest content that is searched as a whole.
     * @param mode Whether the strategy applies to each line or to all of the text.
     * @param lines The lines that it applies to.
     */
    public record Settings(
            @Property("Replacement Strategy") @Default("REGEX")
            Strategy strategy,

            @Property(value = SEARCH, nifi23 = "Regular Expression")
            @Default(EVERYTHING)
            @When(
                    property = "Replacement Strategy",
                    is = {"REGEX", "LITERAL"})
            Expression<String> search,

            @Property("Replacement Value")
            @Default("$1")
            @When(
                    property = "Replacement Strategy",
                    is = {"REGEX", "LITERAL", "ALWAYS", "PREPEND", "APPEND"})
            Expression<String> replacement,

            @Property("Text to Prepend")
            @When(property = "Replacement Strategy", is = "SURROUND", required = true)
            @Nullable
            Expression<String> prefix,

            @Property("Text to Append")
            @When(property = "Replacement Strategy", is = "SURROUND", required = true)
            @Nullable
            Expression<String> suffix,

            @Property("Character Set") @Default("UTF-8") Charset charset,

            @Property("Maximum Buffer Size") @Default("1 MB")
            DataSize bufferSize,

            @Property("Evaluation Mode") @Default("LINES") Mode mode,

            @Property("Line-by-Line Evaluation Mode") @Default("ALL") @When(property = "Evaluation Mode", is = "LINES")
            Selection lines) {}

    public enum Strategy {
        /** Puts the Replacement Value before the text. */
        @Choice("Prepend")
        PREPEND,
        /** Puts the Replacement Value after the text. */
        @Choice("Append")
        APPEND,
        /** Puts one text before it and another after it. */
        @Choice("Surround")
        SURROUND,
        /** Replaces each match of a regular expression. {@code .*} alone means Always Replace. */
        @Choice("Regex Replace")
        REGEX,
        /** Replaces each occurrence of a text. */
        @Choice("Literal Replace")
        LITERAL,
        /** Replaces the text, whatever it is. Lines keep their breaks. */
        @Choice("Always Replace")
        ALWAYS,
        /** Replaces each <code>${name}</code> in the content with that attribute, if there is one. */
        @Choice("Substitute Variables")
        VARIABLES
    }

    public enum Mode {
        /** Each line by itself. Lines end with LF, CR or CRLF. */
        @Choice("Line-by-Line")
        LINES,
        /** All of the text at once. */
        @Choice("Entire text")
        WHOLE
    }

    public enum Selection {
        /** Every line. */
        @Choice("All")
        ALL,
        /** Only the first. */
        @Choice("First-Line")
        FIRST,
        /** Only the last. */
        @Choice("Last-Line")
        LAST,
        /** All but the first, such as a header. */
        @Choice("Except-First-Line")
        NOT_FIRST,
        /** All but the last. */
        @Choice("Except-Last-Line")
        NOT_LAST;

        boolean includes(boolean first, boolean last) {
            return switch (this) {
                case ALL -> true;
                case FIRST -> first;
                case LAST -> last;
                case NOT_FIRST -> !first;
                case NOT_LAST -> !last;
            };
        }
    }

    private final Settings settings;
    private final Editor editor;
    private final Function<FlowFile, Edit> edits;

    public ReplaceText(Settings settings) {
        this.settings = settings;
        editor = new Editor(settings);
        Expression<String> value = settings.replacement();
        edits = switch (effectiveStrategy(settings)) {
            case PREPEND -> file -> Edit.Framing.around(value.evaluate(file), "");
            case APPEND -> file -> Edit.Framing.around("", value.evaluate(file));
            case SURROUND ->
                file -> Edit.Framing.around(
                        requireNonNull(settings.prefix()).evaluate(file),
                        requireNonNull(settings.suffix()).evaluate(file));
            case ALWAYS -> file -> Edit.Framing.instead(value.evaluate(file));
            case LITERAL -> file -> Edit.literal(settings.search().evaluate(file), value.evaluate(file));
            case REGEX -> regexEdits(settings);
            case VARIABLES -> Edit::variables;
        };
    }

    private static Strategy effectiveStrategy(Settings settings) {
        if (settings.strategy() == Strategy.LITERAL && is(settings.search(), "")) {
            throw new SettingException(SEARCH, "There is nothing to look for. Give it a text.");
        }
        boolean empties =
                is(settings.search(), EVERYTHING) && is(settings.replacement(), "") && settings.mode() == Mode.WHOLE;
        boolean needsNoSearch = settings.strategy() == Strategy.REGEX && (empties || is(settings.search(), ".*"));
        return needsNoSearch ? Strategy.ALWAYS : settings.strategy();
    }

    private static Function<FlowFile, Edit> regexEdits(Settings settings) {
        var search = new RegexSetting(SEARCH, settings.search(), 0);
        var replacement = new Replacement(settings.replacement(), search.groupCount());
        if (is(settings.search(), EVERYTHING)) return file -> Edit.everything(replacement, file);
        return file -> Edit.matches(search.evaluate(file), replacement, file);
    }

    private static boolean is(Expression<String> setting, String text) {
        return setting.constant().filter(text::equals).isPresent();
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(
                Arrays.asList(settings.search(), settings.replacement(), settings.prefix(), settings.suffix()));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(
                batch,
                out,
                file -> out.send(
                        Route.SUCCESS, file.withContent(editor.apply(edits.apply(file), file.content(), out))));
    }
}
