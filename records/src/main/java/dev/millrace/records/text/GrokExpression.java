package dev.millrace.records.text;

import dev.millrace.expression.Regex;
import io.krakens.grok.api.GrokCompiler;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Grok expression, written out as a regular expression.
 *
 * @param captures in the order of the expression
 */
record GrokExpression(Regex regex, List<Capture> captures) {
    private static final Pattern REFERENCE = Pattern.compile("%\\{(\\w+)(?::([^:;}]+)[^}]*)?}");
    private static final String OWN_GROUP = "grokField";
    private static final int MAX_DEPTH = 50;
    private static final int MAX_LENGTH = 1 << 20;

    /** @param nested whether it is part of another field */
    record Capture(String field, int group, boolean nested) {}

    /** The standard patterns, and those that the text defines. */
    static Map<String, String> definitions(String more) {
        GrokCompiler library = GrokCompiler.newInstance();
        library.registerDefaultPatterns();
        library.registerPatternFromClasspath("/patterns/java");
        Map<String, String> standard = library.getPatternDefinitions();
        // Flows from NiFi also expect the levels of java.util.logging, and dates that start with the year.
        library.register("LOGLEVEL", standard.get("LOGLEVEL") + "|FINE(?:R|ST)?|CONFIG");
        library.register("DATE_US_MONTH_DAY_YEAR", standard.get("DATE_US"));
        library.register("DATE_US_YEAR_MONTH_DAY", "%{YEAR}[/-]%{MONTHNUM}[/-]%{MONTHDAY}");
        library.register("DATE_US", "%{DATE_US_MONTH_DAY_YEAR}|%{DATE_US_YEAR_MONTH_DAY}");
        try {
            library.register(new StringReader(more));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return library.getPatternDefinitions();
    }

    /** @throws IllegalArgumentException if it is not one */
    static GrokExpression compile(String text, Map<String, String> definitions) {
        var named = new ArrayList<Capture>();
        var regex = new Regex(expand(text, definitions, named, false, 0));
        var captures = new ArrayList<Capture>();
        regex.namedGroups().forEach((name, group) -> {
            Capture own = name.startsWith(OWN_GROUP)
                    ? named.get(Integer.parseInt(name.substring(OWN_GROUP.length())))
                    : new Capture(name, group, false);
            captures.add(new Capture(own.field(), group, own.nested()));
        });
        captures.sort(Comparator.comparingInt(Capture::group));
        return new GrokExpression(regex, List.copyOf(captures));
    }

    private static String expand(
            String text, Map<String, String> definitions, List<Capture> named, boolean nested, int depth) {
        if (depth > MAX_DEPTH) throw new IllegalArgumentException("the pattern " + text + " refers to itself");
        String expanded = REFERENCE.matcher(text).replaceAll(reference -> {
            String definition = definitions.get(reference.group(1));
            if (definition == null) throw new IllegalArgumentException("there is no pattern " + reference.group(1));
            String field = reference.group(2);
            boolean wanted = field != null && !field.equals("UNWANTED");
            String opening = wanted ? "(?<" + OWN_GROUP + named.size() + ">" : "(?:";
            if (wanted) named.add(new Capture(field, 0, nested));
            return Matcher.quoteReplacement(
                    opening + expand(definition, definitions, named, nested || wanted, depth + 1) + ")");
        });
        if (expanded.length() > MAX_LENGTH) throw new IllegalArgumentException("written out, it is too long");
        return expanded;
    }
}
