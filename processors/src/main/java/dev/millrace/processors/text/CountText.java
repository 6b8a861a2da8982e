package dev.millrace.processors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Counts the lines, words and characters of text of any size, into attributes and counters. */
@Component(
        nifi = "org.apache.nifi.processors.standard.CountText",
        routes = {"success: Counted.", "failure: Nothing takes it: any bytes can be counted."})
public record CountText(Settings settings) implements Processor {
    /** The number of lines. */
    @Writes
    static final String LINES = "text.line.count";
    /** The number of lines with more than white space. */
    @Writes
    static final String FILLED_LINES = "text.line.nonempty.count";
    /** The number of words. */
    @Writes
    static final String WORDS = "text.word.count";
    /** The number of UTF-16 characters, apart from line breaks. */
    @Writes
    static final String CHARACTERS = "text.character.count";

    /**
     * @param lines Whether to count lines. They end with LF, CR or CRLF.
     * @param filledLines Whether to count the lines with more than white space.
     * @param words Whether to count words.
     * @param characters Whether to count characters.
     * @param splitOnSymbols Whether a hyphen, a dot or an underscore ends a word, as white space does.
     * @param charset That of the content.
     */
    @NoEffect(
            value = {"Call Immediate Adjustment", "ajust-immediately"},
            because = "Counters count committed work only.")
    public record Settings(
            @Property(value = "Count Lines", nifi23 = "text-line-count") @Default("true")
            boolean lines,

            @Property(value = "Count Non-Empty Lines", nifi23 = "text-line-nonempty-count") @Default("false")
            boolean filledLines,

            @Property(value = "Count Words", nifi23 = "text-word-count") @Default("false")
            boolean words,

            @Property(value = "Count Characters", nifi23 = "text-character-count") @Default("false")
            boolean characters,

            @Property(value = "Split Words on Symbols", nifi23 = "split-words-on-symbols") @Default("false")
            boolean splitOnSymbols,

            @Property(value = "Character Encoding", nifi23 = "character-encoding") @Default("UTF-8")
            Charset charset) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        boolean decodes = settings.filledLines()
                || settings.words()
                || settings.characters()
                || !settings.charset().equals(UTF_8);
        for (FlowFile file : batch) {
            var tally = new TextTally(settings.splitOnSymbols());
            if (decodes) tally.countAll(file.content(), settings.charset());
            else tally.countLines(file.content());
            var counts = new LinkedHashMap<String, String>();
            if (settings.lines()) counts.put(LINES, counted("Lines", tally.lines, out));
            if (settings.filledLines()) counts.put(FILLED_LINES, counted("Lines (non-empty)", tally.filledLines, out));
            if (settings.words()) counts.put(WORDS, counted("Words", tally.words, out));
            if (settings.characters()) counts.put(CHARACTERS, counted("Characters", tally.characters, out));
            out.send(Route.SUCCESS, file.with(counts));
        }
    }

    private static String counted(String what, long count, Output out) {
        out.count(what + " Counted", count);
        return Long.toString(count);
    }
}
