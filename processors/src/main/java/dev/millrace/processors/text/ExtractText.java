package dev.millrace.processors.text;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.processors.content.Encoding;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies what regular expressions find in the content into attributes. For a property {@code id}, the match becomes
 * {@code id.0} and its groups {@code id.1}, {@code id.2} and so on; {@code id} is the first group too. An empty group
 * makes no attribute.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.ExtractText",
        routes = {"matched: At least one attribute was extracted.", "unmatched: None was."})
public final class ExtractText implements Processor {
    /**
     * @param charset That of the content.
     * @param bufferSize Only so much of the start of the content is searched.
     * @param maxLength A longer value is cut to this many characters, with a warning.
     * @param includeWholeMatch Whether all of the match becomes an attribute too.
     * @param repeating Whether to go on after the first match. The groups of later matches continue the numbering.
     * @param namedGroups Whether {@code (?<year>...)} becomes {@code id.year}, and in later matches {@code id.year.1} and
     *     so on. All of the match is then {@code id}.
     * @param patterns One regular expression per property. The property's name is the attribute's.
     */
    public record Settings(
            @Property("Character Set") @Default("UTF-8") Charset charset,

            @Property("Maximum Buffer Size") @Default("1 MB")
            DataSize bufferSize,

            @Property(value = "Maximum Capture Group Length", min = 1) @Default("1024")
            int maxLength,

            @Include RegexFlags flags,

            @Property("Include Capture Group 0") @Default("true")
            boolean includeWholeMatch,

            @Property(
                    value = "Enable Repeating Capture Group",
                    nifi23 = "Enable repeating capture group",
                    formerly = "extract-text-enable-repeating-capture-group")
            @Default("false")
            boolean repeating,

            @Property(
                    value = "Enable Named Groups",
                    nifi23 = "Enable named group support",
                    formerly = "extract-text-enable-named-groups")
            @Default("false")
            boolean namedGroups,

            @Dynamic SequencedMap<String, String> patterns) {}

    private final Settings settings;
    private final Encoding encoding;
    private final List<Extraction> extractions = new ArrayList<>();
    private @Nullable Context context;

    public ExtractText(Settings settings) {
        this.settings = settings;
        encoding = new Encoding(settings.charset());
        settings.patterns().forEach((name, pattern) -> extractions.add(new Extraction(name, pattern, settings)));
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.MATCHED, Route.UNMATCHED);
    }

    @Override
    public void start(Context context) {
        this.context = context;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var warnings = new LinkedHashSet<String>();
        for (FlowFile file : batch) {
            String text = encoding.head(file.content(), settings.bufferSize());
            var found = new LinkedHashMap<String, String>();
            Extraction.Captures captures = (name, value) -> {
                if (value != null && !value.isEmpty()) found.put(name, checked(value, warnings));
            };
            for (Extraction extraction : extractions) extraction.extract(text, captures);
            out.send(found.isEmpty() ? Route.UNMATCHED : Route.MATCHED, file.with(found));
        }
        for (String warning : warnings) requireNonNull(context, "not started").report(Severity.WARN, warning);
    }

    private String checked(String value, Set<String> warnings) {
        if (value.indexOf('\uFFFD') >= 0) {
            warnings.add("A value has U+FFFD, which stands for bytes that are not text. Check the Character Set.");
        }
        int most = settings.maxLength();
        if (value.length() <= most) return value;
        warnings.add("A value was cut short. To keep all of it, raise the Maximum Capture Group Length.");
        return value.substring(0, Character.isLowSurrogate(value.charAt(most)) ? most - 1 : most);
    }
}
