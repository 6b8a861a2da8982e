package dev.millrace.records.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.RecordFormat;
import dev.millrace.records.TextOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints the records of one document, or one record alone. */
final class XmlPrinter implements RecordFormat.Printer {
    static final String NOT_A_NAME =
            "cannot be the name of an XML element. Use letters, digits, _, - and . after a letter.";

    private final XMLRecordSetWriter.Settings settings;
    private final Schema schema;
    private final TextOutput output;
    private final StringBuilder out;
    private final @Nullable String root;
    private final boolean keepsEmpty;
    private int depth;
    private boolean printedOne;
    /** Whether the last thing written ends an element. */
    private boolean afterElement;

    XmlPrinter(XMLRecordSetWriter.Settings settings, Schema schema, boolean isDocument, TextOutput output) {
        this.settings = settings;
        this.schema = schema;
        this.output = output;
        this.out = output.text();
        this.root = isDocument ? settings.rootTag() : null;
        this.keepsEmpty = settings.nulls() != XMLRecordSetWriter.Suppression.ALWAYS;
        if (isDocument && !settings.omitsDeclaration()) {
            String encoding = settings.charset().equals(UTF_8) ? "" : "encoding=\"" + settings.charset() + "\"";
            out.append("<?xml version=\"1.0\" ").append(encoding).append(settings.pretty() ? "?>\n" : "?>");
        }
        if (root != null) open(root);
    }

    @Override
    public void print(DataRecord record) throws IOException {
        String tag = settings.recordTag() != null
                ? settings.recordTag()
                : schema.origin().name();
        if (tag == null)
            throw new BadDataException("the records' schema has no name. Set the writer's \"Name of Record Tag\".");
        if (printedOne && root == null)
            throw new BadDataException(
                    "there are several records, and XML has one root. Set the writer's \"Name of Root Tag\".");
        printedOne = true;
        element(tag, true, () -> fields(record, schema));
        output.endRecord();
    }

    @Override
    public void finish() throws IOException {
        if (root != null) close(root);
        if (afterElement) newLine();
        output.flush();
    }

    private void fields(DataRecord record, Schema of) {
        for (Field field : of.fields()) {
            int index = record.schema().indexOf(field.name());
            for (int i = 0; index < 0 && i < field.aliases().size(); i++)
                index = record.schema().indexOf(field.aliases().get(i));
            Object value = index < 0 ? field.defaultValue() : record.get(index);
            boolean missing = value == null && (index < 0 || record.isAbsent(index));
            if (!(missing && settings.nulls() == XMLRecordSetWriter.Suppression.MISSING))
                member(field.name(), value, field.type());
        }
    }

    private void member(String name, @Nullable Object value, @Nullable Type type) {
        try {
            boolean converts = type != null
                    && !schema.origin().inferred()
                    && !(type instanceof Schema && value instanceof DataRecord);
            value(name, converts ? Values.convert(value, requireNonNull(type), settings.formats()) : value, type);
        } catch (MismatchException e) {
            throw e.inField(name);
        }
    }

    private void value(String name, @Nullable Object value, @Nullable Type type) {
        switch (value) {
            case null -> element(name, keepsEmpty, () -> {});
            case DataRecord record ->
                element(name, keepsEmpty, () -> fields(record, type instanceof Schema of ? of : record.schema()));
            case Map<?, ?> map ->
                element(name, keepsEmpty, () -> map.forEach((key, entry) -> member(key.toString(), entry, null)));
            case List<?> list -> list(name, list, type instanceof Type.ListOf of ? of.element() : null);
            case byte[] bytes ->
                list(
                        name,
                        IntStream.range(0, bytes.length)
                                .mapToObj(i -> (int) bytes[i])
                                .toList(),
                        null);
            default -> {
                open(name);
                XmlText.escape(Values.text(value, settings.formats()), false, out);
                close(name);
            }
        }
    }

    private void list(String name, List<?> list, @Nullable Type type) {
        String tag = settings.arrayTag();
        boolean around = settings.wrapping() == XMLRecordSetWriter.Wrapping.AROUND;
        Runnable elements = () -> list.forEach(each -> value(tag == null || around ? name : tag, each, type));
        if (tag == null) elements.run();
        else element(around ? tag : name, keepsEmpty, elements);
    }

    private void element(String name, boolean evenIfEmpty, Runnable content) {
        int before = out.length();
        boolean wasAfterElement = afterElement;
        open(name);
        int start = out.length();
        content.run();
        boolean empty = out.length() == start;
        close(name);
        if (empty && !evenIfEmpty) {
            out.setLength(before);
            afterElement = wasAfterElement;
        }
    }

    private void open(String name) {
        if (!XmlText.isName(name)) throw new MismatchException(NOT_A_NAME);
        if (depth > 0) newLine();
        out.append('<').append(name).append('>');
        depth++;
        afterElement = false;
    }

    private void close(String name) {
        depth--;
        if (afterElement) newLine();
        out.append("</").append(name).append('>');
        afterElement = true;
    }

    private void newLine() {
        if (settings.pretty()) out.append('\n').repeat("  ", depth);
    }
}
