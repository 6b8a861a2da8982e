package dev.millrace.server.watch;

import dev.millrace.api.Bytes;
import dev.millrace.server.watch.ContentView.ContentFormat;
import dev.millrace.server.watch.ContentView.RecordTable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Shows JSON values indented or as a table, token by token, so that every digit stays and a cut-off text still shows. */
final class JsonViews {
    static final int MAX_ROWS = 200;
    static final int MAX_CHARACTERS = 256 << 10;

    private static final int MAX_COLUMNS = 200;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .build();
    private static final ObjectWriter INDENTED = JSON.writer()
            .with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withRootSeparator("\n")
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER))
                    .withArrayIndenter(new DefaultIndenter("  ", "\n")));

    private final Excerpt source;
    private final long size;
    private boolean truncated;
    private @Nullable String problem;

    /**
     * JSON values, one after another.
     *
     * @param cut whether they are only the start of the content, and so may end anywhere
     * @param problem why they end early
     */
    record Excerpt(Bytes json, boolean cut, @Nullable String problem) {}

    private interface Reading {
        void read(JsonParser in);
    }

    /** @param size of the whole content */
    JsonViews(Excerpt source, long size) {
        this.source = source;
        this.size = size;
        this.truncated = source.cut();
        this.problem = source.problem();
    }

    ContentView indented() {
        var text = new StringWriter();
        try (JsonGenerator out = INDENTED.createGenerator(text)) {
            read(in -> {
                while (in.nextToken() != null && hasRoom(text.getBuffer().length() < MAX_CHARACTERS))
                    copyToken(in, out);
            });
        }
        hasRoom(text.getBuffer().length() <= MAX_CHARACTERS);
        String shown = text.getBuffer().substring(0, Math.min(text.getBuffer().length(), MAX_CHARACTERS));
        return new ContentView(ContentFormat.JSON, size, shown, null, truncated, null, problem);
    }

    /** A row for each value, or for each element of an array. */
    ContentView table() {
        var rows = new ArrayList<Map<String, @Nullable String>>();
        read(in -> {
            long characters = 0;
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (token == JsonToken.END_ARRAY
                        || (token == JsonToken.START_ARRAY
                                && in.streamReadContext().getNestingDepth() == 1)) continue;
                if (!hasRoom(rows.size() < MAX_ROWS && characters < MAX_CHARACTERS)) return;
                rows.add(row(in));
                characters = in.currentLocation().getByteOffset();
            }
        });
        List<String> columns =
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
        hasRoom(columns.size() <= MAX_COLUMNS);
        List<String> shown = columns.subList(0, Math.min(columns.size(), MAX_COLUMNS));
        var cells = new ArrayList<List<@Nullable String>>();
        for (Map<String, @Nullable String> row : rows) {
            var line = new ArrayList<@Nullable String>();
            shown.forEach(column -> line.add(row.get(column)));
            cells.add(line);
        }
        return new ContentView(
                ContentFormat.TABLE, size, null, new RecordTable(shown, cells), truncated, null, problem);
    }

    private void read(Reading reading) {
        Bytes json = source.json();
        try (JsonParser in = JSON.createParser(json.toArray())) {
            reading.read(in);
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            if (source.cut() && at != null && at.getByteOffset() >= json.length() - 1) return;
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            problem = "This cannot be read as JSON" + place + ": " + e.getOriginalMessage();
        }
    }

    private boolean hasRoom(boolean room) {
        truncated |= !room;
        return room;
    }

    private static Map<String, @Nullable String> row(JsonParser in) {
        var row = new LinkedHashMap<String, @Nullable String>();
        if (in.currentToken() != JsonToken.START_OBJECT) row.put("value", cell(in));
        else {
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                in.nextToken();
                row.put(name, cell(in));
            }
        }
        return row;
    }

    private static @Nullable String cell(JsonParser in) {
        if (in.currentToken() == JsonToken.VALUE_NULL) return null;
        if (in.currentToken().isScalarValue()) return in.getString();
        var text = new StringWriter();
        try (JsonGenerator out = JSON.createGenerator(text)) {
            copyToken(in, out);
            while (!out.streamWriteContext().inRoot() && in.nextToken() != null) copyToken(in, out);
        }
        return text.toString();
    }

    private static void copyToken(JsonParser in, JsonGenerator out) {
        if (in.currentToken().isNumeric()) out.writeNumber(in.getString());
        else out.copyCurrentEvent(in);
    }
}
