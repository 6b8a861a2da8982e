package dev.millrace.flow.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.index.ComponentIndexer;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Javadoc that the compiler saved, as Markdown. What has no comment gives empty text. */
public final class Comments {
    private static final Pattern BLOCK_TAG = Pattern.compile("\\n\\s*(?=@\\w)");
    private static final Pattern MARKUP = Pattern.compile(
            "\\{@(code|link|linkplain|literal)\\s+((?:[^{}]++|\\{(?:[^{}]++|\\{[^{}]*+})*+})*+)}|\\s*<(?:p|li|/?[uo]l|/?pre)>\\s*|</?\\w+>|&#?\\w+;");
    private static final Map<String, String> HTML = Map.ofEntries(
            Map.entry("<p>", "\n\n"),
            Map.entry("<li>", "\n- "),
            Map.entry("<ul>", "\n"),
            Map.entry("</ul>", "\n\n"),
            Map.entry("<ol>", "\n"),
            Map.entry("</ol>", "\n\n"),
            Map.entry("<pre>", "\n\n"),
            Map.entry("</pre>", "\n\n"),
            Map.entry("<code>", "`"),
            Map.entry("</code>", "`"),
            Map.entry("<b>", "**"),
            Map.entry("</b>", "**"),
            Map.entry("<em>", "*"),
            Map.entry("</em>", "*"),
            Map.entry("&lt;", "<"),
            Map.entry("&gt;", ">"),
            Map.entry("&amp;", "&"),
            Map.entry("&#64;", "@"));

    private final Properties saved = new Properties();

    public Comments(ClassLoader loader) {
        try {
            for (URL file : Collections.list(loader.getResources(ComponentIndexer.COMMENTS))) {
                try (var reader = new InputStreamReader(file.openStream(), UTF_8)) {
                    saved.load(reader);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the documentation of components", e);
        }
    }

    public String of(Class<?> type) {
        return markdown(blocks(type.getName())[0]);
    }

    String of(Class<?> owner, String fieldName) {
        return markdown(blocks(owner.getName() + "#" + fieldName)[0]);
    }

    public String of(RecordComponent setting) {
        for (String block : blocks(setting.getDeclaringRecord().getName())) {
            String[] words = block.split("\\s+", 3);
            if (words.length == 3 && words[0].equals("@param") && words[1].equals(setting.getName()))
                return markdown(words[2]);
        }
        return "";
    }

    /** The main text, then each block tag. */
    private String[] blocks(String key) {
        return BLOCK_TAG.split("\n" + saved.getProperty(key, ""), -1);
    }

    private static String markdown(String javadoc) {
        String joined = javadoc.replaceAll("\\s*\\n\\s*", " ");
        String converted = MARKUP.matcher(joined).replaceAll(match -> {
            String tag = match.group(1);
            if (tag == null)
                return Matcher.quoteReplacement(HTML.getOrDefault(match.group().strip(), match.group()));
            return Matcher.quoteReplacement(tag.equals("literal") ? match.group(2) : "`" + match.group(2) + "`");
        });
        return converted.replaceAll("\\n{3,}", "\n\n").strip();
    }
}
