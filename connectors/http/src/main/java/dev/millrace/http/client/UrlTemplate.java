package dev.millrace.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** A lookup's URL. A key that stands by itself in the path or query is encoded, so that it stays one value. */
final class UrlTemplate {
    private static final Pattern START_OF_PATH = Pattern.compile("(?<![:/])/|\\?");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{\\s*['\"]?([^\\s'\":${}]+)['\"]?\\s*([:}])");

    private final Expression<String> expression;
    private final Set<String> encoded = new HashSet<>();

    UrlTemplate(Expression<String> expression) {
        this.expression = expression;
        Matcher path = START_OF_PATH.matcher(expression.text());
        int pathStart = path.find() ? path.start() : Integer.MAX_VALUE;
        var leftToTheAuthor = new HashSet<String>();
        for (Matcher reference = REFERENCE.matcher(expression.text()); reference.find(); ) {
            boolean alone = reference.start() > pathStart && reference.group(2).equals("}");
            (alone ? encoded : leftToTheAuthor).add(reference.group(1));
        }
        encoded.removeAll(leftToTheAuthor);
    }

    HttpUrl evaluate(FlowFile file, Map<String, String> key) {
        var variables = new HashMap<>(key);
        variables.replaceAll((name, value) -> encoded.contains(name) ? encode(name, value) : value);
        return Urls.parse(expression.evaluate(file, variables));
    }

    private static String encode(String name, String value) {
        // Clients and servers take these for steps along the path, however they are encoded.
        if (value.equals(".") || value.equals("..")) {
            throw new BadDataException("The key \"" + name + "\" is \"" + value + "\", which cannot be part of a URL.");
        }
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }
}
