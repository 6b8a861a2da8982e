package dev.millrace.flow.read;

import dev.millrace.flow.model.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.ErrorReportConfiguration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;

/** Parses a document into a {@link Tree}. Jackson's own trees have no line numbers, and are slower to start. */
final class TreeParser {
    /** A process group takes two levels. */
    static final int MAX_DEPTH = 200;

    static final int MAX_VALUES = 2_000_000;

    private final String file;
    private final JsonParser parser;
    private int values;

    private TreeParser(String file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static Tree json(String file, byte[] bytes) {
        // A word that Jackson cannot read may be a password that has lost its quotes.
        var discreet = ErrorReportConfiguration.builder().maxErrorTokenLength(1).build();
        var factory = JsonFactory.builder().errorReportConfiguration(discreet).build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), bytes)) {
            return new TreeParser(file, parser).document();
        } catch (JacksonException e) {
            TokenStreamLocation place = e.getLocation();
            throw new UnreadableFlowException(
                    new Location(file, place == null ? 0 : Math.max(0, place.getLineNr())), describe(e));
        }
    }

    /** @param values how many the document has up to here */
    static void checkLimits(int depth, int values, Location place) {
        if (depth > MAX_DEPTH)
            throw new UnreadableFlowException(
                    place, "this is nested more than " + MAX_DEPTH + " deep, which is the limit.");
        if (values > MAX_VALUES)
            throw new UnreadableFlowException(
                    place, "the file has more than " + MAX_VALUES + " values, which is the limit. Split the flow.");
    }

    private static String describe(JacksonException e) {
        // Not always an UnexpectedEndOfInputException, but always these words.
        if (e.getOriginalMessage().startsWith("Unexpected end-of-input")) {
            return "the file ends in the middle of its JSON, so it was cut short. Copy or export it again.";
        }
        TokenStreamLocation place = e.getLocation();
        String column = place == null || place.getColumnNr() < 1 ? "" : " at column " + place.getColumnNr();
        // What follows these words is for programmers: Jackson's features, and its form of a location.
        String cause = e.getOriginalMessage().split(" \\((for |start marker|not recognized|consider )|: enable ", 2)[0];
        return "this is not valid JSON" + column + ": " + cause + ". Correct it, or export the flow again.";
    }

    private Tree document() {
        if (parser.nextToken() == null) throw new UnreadableFlowException(new Location(file, 0), "the file is empty.");
        Tree root = value("the file", 1);
        if (parser.nextToken() != null) throw unreadable("more follows the end of the flow. Keep one flow in a file.");
        return root;
    }

    private Tree value(String key, int depth) {
        Location start = here();
        checkLimits(depth, ++values, start);
        return switch (parser.currentToken()) {
            case START_OBJECT -> Tree.object(key, start, fields(depth));
            case START_ARRAY -> Tree.list(key, start, items(key, depth));
            case VALUE_NULL -> Tree.scalar(key, start, null);
            default -> Tree.scalar(key, start, parser.getString());
        };
    }

    private Map<String, Tree> fields(int depth) {
        var fields = new LinkedHashMap<String, Tree>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (fields.containsKey(name)) throw unreadable("\"" + name + "\" is given twice. Remove one.");
            parser.nextToken();
            fields.put(name, value(name, depth + 1));
        }
        return fields;
    }

    private List<Tree> items(String key, int depth) {
        var items = new ArrayList<Tree>();
        while (parser.nextToken() != JsonToken.END_ARRAY) items.add(value(key, depth + 1));
        return items;
    }

    private Location here() {
        return new Location(file, parser.currentTokenLocation().getLineNr());
    }

    private UnreadableFlowException unreadable(String reason) {
        return new UnreadableFlowException(here(), reason);
    }
}
