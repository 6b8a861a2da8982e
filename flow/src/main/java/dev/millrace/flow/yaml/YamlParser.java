package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.yaml.Yaml.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds {@link Yaml} from the library's events. Its own nodes have no limit of depth, and convert scalars. */
final class YamlParser {
    /** A group takes two levels. */
    static final int MAX_DEPTH = 220;

    private static final String MERGE = "<<";

    private record Anchored(Yaml value, long size, int height) {}

    private final YamlText source;
    private final Budget budget;
    private final Traps traps;
    private final Parser events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final SequencedMap<String, Yaml> unusedScalarAnchors = new LinkedHashMap<>();
    private int deepest;

    private YamlParser(YamlText source, Budget budget) {
        this.source = source;
        this.budget = budget;
        this.traps = new Traps(source);
        // With a smaller buffer, a long scalar is copied once for each time that the buffer is filled.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(source.text().length() + 2)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.events = new ParserImpl(settings, new StreamReader(settings, source.text()));
    }

    static Yaml parse(YamlText source, Budget budget) {
        var parser = new YamlParser(source, budget);
        try {
            return parser.document();
        } catch (MarkedYamlEngineException e) {
            throw parser.traps.explain(e);
        } catch (ReaderException e) {
            throw new UnreadableFlowException(
                    source.locate(Math.max(0, source.text().indexOf(e.getCodePoint()))),
                    "YAML does not allow the character U+%04X. Remove it, or save the file as UTF-8."
                            .formatted(e.getCodePoint()));
        } catch (YamlEngineException | IllegalArgumentException e) {
            // These come without a place, for such things as an escape that is no character.
            throw parser.traps.afterLastScalar("what follows is not valid YAML. Check its escapes and directives.");
        }
    }

    private Yaml document() {
        Yaml root = null;
        while (events.hasNext()) {
            if (events.next().getEventId() != Event.ID.DocumentStart) continue;
            Yaml next = value(new Yaml.Key("the file", locate(events.peekEvent()), -1, -1), 1);
            if (next.isEmpty()) continue;
            if (root != null) throw next.unreadable("a second document starts here. Keep one in a file.");
            root = next;
        }
        traps.passScalar(source.text().length(), 0);
        if (root == null) throw new UnreadableFlowException(new Location(source.file(), 0), "the file is empty.");
        if (unusedScalarAnchors.isEmpty()) return root;
        throw unusedScalarAnchors
                .firstEntry()
                .getValue()
                .unreadable("\"&\" starts an anchor in YAML, and nothing uses this one. " + Traps.QUOTE);
    }

    private Yaml value(Yaml.Key key, int depth) {
        var event = (NodeEvent) events.next();
        if (event instanceof AliasEvent alias) return alias(key, alias, depth);
        long before = budget.values();
        int outerDeepest = deepest;
        deepest = 0;
        reach(depth, key);
        budget.spendValues(1, key.location());
        Yaml value = event instanceof ScalarEvent scalar
                ? scalar(key, scalar)
                : collection(key, (CollectionStartEvent) event, depth);
        if (event.getAnchor().isPresent()) {
            String name = event.getAnchor().get().getValue();
            anchors.put(name, new Anchored(value, budget.values() - before, deepest - depth));
            if (event instanceof ScalarEvent) unusedScalarAnchors.put(name, value);
        }
        deepest = Math.max(deepest, outerDeepest);
        return value;
    }

    private Yaml alias(Yaml.Key key, AliasEvent alias, int depth) {
        String name = alias.getAlias().getValue();
        Anchored anchored = anchors.get(name);
        if (anchored == null)
            throw refusal(key, "\"*\" starts an alias in YAML, and no anchor before it has this name. " + Traps.QUOTE);
        unusedScalarAnchors.remove(name);
        reach(depth + anchored.height(), key);
        budget.spendValues(anchored.size(), key.location());
        return anchored.value().at(key, key.span(start(alias), end(alias), false, true));
    }

    private Yaml scalar(Yaml.Key key, ScalarEvent event) {
        String text = event.getValue();
        int start = start(event);
        int end = end(event);
        Form form = switch (event.getScalarStyle()) {
            case SINGLE_QUOTED, DOUBLE_QUOTED -> Form.QUOTED;
            case LITERAL, FOLDED -> Form.LITERAL;
            default -> text.isEmpty() ? Form.EMPTY : Form.PLAIN;
        };
        checkTag(key, event.getTag());
        if (form == Form.EMPTY && key.start() >= 0) traps.checkEmpty(key, end);
        traps.passScalar(start, end);
        if (form == Form.LITERAL) {
            if (text.isEmpty())
                throw refusal(key, "\"|\" and \">\" start a block of lines in YAML, and none follow. " + Traps.QUOTE);
            // The parser counts the empty lines after a block as part of it.
            while (Character.isWhitespace(source.text().charAt(end - 1))) end--;
            end = source.lineEnd(end);
        }
        budget.spendValues(text.length() / Budget.CHARACTERS_PER_VALUE, key.location());
        return new Yaml(key, key.span(start, end, false, false), form, text, List.of(), Map.of());
    }

    private Yaml collection(Yaml.Key key, CollectionStartEvent opening, int depth) {
        checkTag(key, opening.getTag());
        boolean isMap = opening.getEventId() == Event.ID.MappingStart;
        var items = new ArrayList<Yaml>();
        var fields = new LinkedHashMap<String, Yaml>();
        int end = end(opening);
        while (!events.checkEvent(isMap ? Event.ID.MappingEnd : Event.ID.SequenceEnd)) {
            Yaml inner = isMap ? entry(fields, depth) : value(key.ofItem(locate(events.peekEvent())), depth + 1);
            if (!isMap) items.add(inner);
            end = inner.span().end();
        }
        Event closing = events.next();
        var span = key.span(start(opening), opening.isFlow() ? end(closing) : end, opening.isFlow(), false);
        return new Yaml(key, span, isMap ? Form.MAP : Form.LIST, "", items, fields);
    }

    private Yaml entry(Map<String, Yaml> fields, int depth) {
        Event event = events.next();
        if (!(event instanceof ScalarEvent name)
                || name.getTag().isPresent()
                || name.getAnchor().isPresent())
            throw new UnreadableFlowException(
                    locate(event), "a key must be plain text. Put it, or the value that it is part of, in quotes.");
        var key = new Yaml.Key(name.getValue(), locate(name), start(name), end(name));
        traps.passScalar(key.start(), key.end());
        budget.spendValues(key.text().length() / Budget.CHARACTERS_PER_VALUE, key.location());
        Yaml value = value(key, depth + 1);
        if (value.isEmpty() && !source.text().startsWith(":", value.span().end() - 1))
            throw refusal(
                    key,
                    "an entry has no \": \". If a comma, a \"?\" or braces are part of a value, put the value in quotes.");
        if (name.isPlain() && key.text().equals(MERGE)) {
            for (Yaml merged : value.items()) merge(merged, fields);
            return value;
        }
        Yaml earlier = fields.put(key.text(), value);
        if (earlier != null && earlier.span().keyStart() >= 0) {
            throw refusal(
                    key,
                    "\"" + key.text() + "\" is given twice, here and on line "
                            + earlier.location().line() + ". Remove or rename one.");
        }
        return value;
    }

    private static void merge(Yaml merged, Map<String, Yaml> fields) {
        for (Yaml field : merged.fields().values()) {
            var key = new Yaml.Key(field.key(), field.location(), -1, -1);
            fields.putIfAbsent(field.key(), field.at(key, key.span(-1, -1, false, true)));
        }
    }

    private static void checkTag(Yaml.Key key, Optional<String> tag) {
        // Tools that write YAML may add the standard tags, which say nothing that matters here.
        if (tag.isPresent() && !tag.get().matches("tag:yaml\\.org,2002:(str|int|float|bool|map|seq)"))
            throw refusal(key, "\"!\" starts a tag in YAML, and flows have none. " + Traps.QUOTE);
    }

    private void reach(int depth, Yaml.Key key) {
        if (depth > MAX_DEPTH)
            throw refusal(key, "this is nested more than " + MAX_DEPTH + " deep, which is the limit.");
        deepest = Math.max(deepest, depth);
    }

    private static UnreadableFlowException refusal(Yaml.Key key, String reason) {
        return new UnreadableFlowException(key.location(), reason);
    }

    private Location locate(Event event) {
        return new Location(source.file(), event.getStartMark().orElseThrow().getLine() + 1);
    }

    private int start(Event event) {
        return source.offset(event.getStartMark().orElseThrow().getIndex());
    }

    private int end(Event event) {
        return source.offset(event.getEndMark().orElseThrow().getIndex());
    }
}
