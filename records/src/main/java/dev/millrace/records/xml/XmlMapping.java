package dev.millrace.records.xml;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import dev.millrace.expression.path.RecordEditor;
import dev.millrace.records.InferredType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Between elements and records.
 *
 * @param prefix comes before the name of an attribute
 * @param contentField takes the text of an element that has attributes or children too
 */
record XmlMapping(String prefix, String contentField, TimeFormats formats, RecordEditor editor) {
    private static final int MAX_FIELDS = 100_000;

    DataRecord record(Element element, Schema schema) {
        List<Field> fields = schema.fields();
        @Nullable Object[] values = new Object[fields.size()];
        var found = new ArrayList<@Nullable List<Element>>(Collections.nCopies(values.length, null));
        var renamed = new ArrayList<Element>();
        for (Element member : members(element)) {
            int index = schema.indexOf(nameOf(member));
            if (index < 0) {
                if (member.isAttribute() && schema.indexOf(member.name()) >= 0) renamed.add(member);
                continue;
            }
            if (found.get(index) == null) found.set(index, new ArrayList<>(1));
            requireNonNull(found.get(index)).add(member);
        }
        for (int i = 0; i < values.length; i++) {
            List<Element> same = found.get(i);
            Object value = same == null ? null : field(same, fields.get(i).type());
            values[i] = value == null ? fields.get(i).defaultValue() : value;
        }
        DataRecord record = DataRecord.of(schema, values);
        // As in NiFi, a schema may name an attribute without the prefix that the record then gives it.
        for (Element attribute : renamed) {
            record = editor.set(
                    record,
                    nameOf(attribute),
                    field(
                            List.of(attribute),
                            fields.get(schema.indexOf(attribute.name())).type()));
        }
        return record;
    }

    private List<Element> members(Element element) {
        if (element.text() == null) return element.members();
        var all = new ArrayList<>(element.members());
        all.add(new Element(contentField, false, element.text(), List.of()));
        return all;
    }

    private String nameOf(Element member) {
        return member.isAttribute() ? prefix + member.name() : member.name();
    }

    private Map<String, List<Element>> byName(Element element) {
        var groups = new LinkedHashMap<String, List<Element>>();
        for (Element member : members(element))
            groups.computeIfAbsent(nameOf(member), name -> new ArrayList<>(1)).add(member);
        return groups;
    }

    private @Nullable Object field(List<Element> same, Type type) {
        try {
            return value(same, type);
        } catch (MismatchException e) {
            throw e.inField(same.getFirst().name());
        }
    }

    private @Nullable Object value(List<Element> same, Type type) {
        Element first = same.getFirst();
        if (type instanceof Type.OneOf choice) {
            for (Type option : choice.options()) {
                if (same.size() > 1
                        ? option instanceof Type.ListOf
                        : option instanceof Schema && !first.members().isEmpty()) return value(same, option);
            }
        }
        if (type instanceof Type.ListOf list) {
            var values = new ArrayList<Object>(same.size());
            for (Element each : same) {
                Object value = value(List.of(each), list.element());
                if (value != null) values.add(value);
            }
            return values.isEmpty() ? null : values;
        }
        if (same.size() > 1)
            throw new MismatchException("occurs " + same.size() + " times. Make it an array in the schema.");
        if (first.text() == null && first.members().isEmpty()) return null;
        if (type instanceof Schema schema) return record(first, schema);
        if (!(type instanceof Type.MapOf map)) return Values.convert(first.text(), type, formats);
        var entries = new LinkedHashMap<String, @Nullable Object>();
        byName(first).forEach((name, members) -> entries.put(name, field(members, map.value())));
        return entries;
    }

    /** Works out the schema of the records that it is shown. For one thread. */
    final class Inference {
        private final Shape root = new Shape();
        private int fieldCount;

        void add(Element record) {
            addMembers(record, root);
        }

        Schema schema(@Nullable String name) {
            return new Schema(root.schema().fields(), new Schema.Origin(name, null, null, null, true));
        }

        private void addMembers(Element element, Shape shape) {
            byName(element).forEach((name, same) -> {
                Shape field = shape.fields.computeIfAbsent(name, absent -> newShape());
                if (same.size() > 1) field.repeated = true;
                else field.single = true;
                for (Element each : same) {
                    String text = each.text();
                    if (!each.members().isEmpty()) addMembers(each, field);
                    else if (text != null) field.addText(text, formats);
                }
            });
        }

        private Shape newShape() {
            if (++fieldCount <= MAX_FIELDS) return new Shape();
            throw new BadDataException("the XML has more than " + MAX_FIELDS
                    + " different fields, the most that can be inferred. Give the reader a schema.");
        }
    }

    /** What has been seen at one place in the records. */
    private static final class Shape {
        final Map<String, Shape> fields = new LinkedHashMap<>();
        final InferredType texts = new InferredType();
        boolean hasText;
        boolean single;
        boolean repeated;

        void addText(String text, TimeFormats formats) {
            hasText = true;
            texts.addCell(text.strip(), formats);
        }

        Schema schema() {
            var all = new ArrayList<Field>();
            fields.forEach((name, shape) -> all.add(Field.optional(name, shape.type())));
            return new Schema(all, Schema.Origin.INFERRED);
        }

        Type type() {
            Type one = fields.isEmpty() ? texts.type() : hasText ? Types.merge(texts.type(), schema()) : schema();
            if (!repeated) return one;
            var list = new Type.ListOf(one, false);
            return single ? Types.merge(one, list) : list;
        }
    }
}
