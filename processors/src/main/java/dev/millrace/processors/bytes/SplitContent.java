package dev.millrace.processors.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.processors.content.Fragments;
import dev.millrace.processors.content.SplitText;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Splits content of any size wherever a sequence of bytes occurs. Empty parts are left out. */
@Component(
        nifi = "org.apache.nifi.processors.standard.SplitContent",
        routes = {"splits: The parts, or a copy of an input without the sequence.", "original: The input."})
public final class SplitContent implements Processor {
    private static final String SEQUENCE = "Byte Sequence";

    /** A UUID that all splits of one input share, with the input. */
    @Writes
    static final String IDENTIFIER = Fragments.IDENTIFIER;
    /** The split's place among them, from 1. */
    @Writes
    static final String INDEX = Fragments.INDEX;
    /** How many splits there are. The input gets it too. */
    @Writes
    static final String COUNT = Fragments.COUNT;
    /** The input's {@code filename}. */
    @Writes
    static final String ORIGINAL_FILENAME = Fragments.ORIGINAL_FILENAME;

    /**
     * @param format How the sequence is written.
     * @param sequence The bytes between two parts.
     * @param keep Whether the sequence stays in a part.
     * @param location The part that it stays in.
     */
    public record Settings(
            @Property("Byte Sequence Format") @Default("HEX")
            Format format,

            @Property(SEQUENCE) String sequence,

            @Property("Keep Byte Sequence") @Default("false")
            boolean keep,

            @Property("Byte Sequence Location") @Default("TRAILING") @When(property = "Keep Byte Sequence", is = "true")
            Location location) {}

    public enum Format {
        /** Two hexadecimal digits for each byte, such as {@code 0D0A}. */
        @Choice("Hexadecimal")
        HEX,
        /** Text, in UTF-8. */
        @Choice("Text")
        TEXT
    }

    public enum Location {
        /** It ends the part before it. */
        @Choice("Trailing")
        TRAILING,
        /** It starts the part after it. */
        @Choice("Leading")
        LEADING
    }

    private final byte[] sequence;
    /** From the start of an occurrence to the end of the part before it. */
    private final int toEnd;
    /** From the start of an occurrence to the start of the part after it. */
    private final int toStart;

    public SplitContent(Settings settings) {
        sequence = settings.format() == Format.HEX
                ? fromHex(settings.sequence())
                : settings.sequence().getBytes(UTF_8);
        if (sequence.length == 0) throw new SettingException(SEQUENCE, "It is empty. Give at least one byte.");
        toEnd = settings.keep() && settings.location() == Location.TRAILING ? sequence.length : 0;
        toStart = settings.keep() && settings.location() == Location.LEADING ? 0 : sequence.length;
    }

    private static byte[] fromHex(String text) {
        try {
            return HexFormat.of().parseHex(text);
        } catch (IllegalArgumentException e) {
            throw new SettingException(
                    SEQUENCE,
                    "\"" + text
                            + "\" is not pairs of hexadecimal digits, such as 0D0A. For text, set Byte Sequence Format to Text.");
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(SplitText.SPLITS, Route.ORIGINAL);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) split(file, out);
    }

    private void split(FlowFile file, Output out) throws IOException {
        Content content = file.content();
        var fragments = new Fragments(file, 1);
        var occurrences = new Occurrences(sequence, content);
        long start = 0;
        for (long found = occurrences.next(); found >= 0; found = occurrences.next()) {
            long size = found + toEnd - start;
            if (size > 0) out.send(SplitText.SPLITS, fragments.next(content.slice(start, size)));
            start = found + toStart;
        }
        long rest = content.size() - start;
        if (rest > 0 || start == 0) out.send(SplitText.SPLITS, fragments.next(content.slice(start, rest)));
        out.send(Route.ORIGINAL, fragments.finish());
    }
}
