package dev.millrace.parquet;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.AvroStorage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Works out the schema of a file's records, and puts each together from the values of its columns. */
final class Assembly extends RecordMaterializer<DataRecord> {
    /** Where parquet-avro, and so NiFi, leaves the schema that it was given. */
    private static final String AVRO_SCHEMA = "parquet.avro.schema";

    private final Set<String> choices;
    private final boolean elementRecords;
    private final Part root;
    private @Nullable Object current;

    /** A part of the file's schema: the type of its values, and what builds them. */
    private record Part(Type type, Converter converter) {}

    Assembly(MessageType message, Map<String, String> metadata, boolean elementRecords) {
        String avro = metadata.get(AVRO_SCHEMA);
        String listed = metadata.get(Layout.CHOICES);
        this.choices = listed != null ? Set.copyOf(listed.lines().toList()) : new AvroStorage(avro).unions();
        this.elementRecords = elementRecords && avro == null;
        int dot = message.getName().lastIndexOf('.');
        var origin = Schema.Origin.avro(
                message.getName().substring(dot + 1),
                dot < 0 ? null : message.getName().substring(0, dot),
                null);
        this.root = record(message, "", origin, record -> current = record);
    }

    Schema schema() {
        return (Schema) root.type;
    }

    @Override
    public DataRecord getCurrentRecord() {
        return (DataRecord) requireNonNull(current);
    }

    @Override
    public GroupConverter getRootConverter() {
        return root.converter.asGroupConverter();
    }

    /** One occurrence of a field, whether or not it repeats. */
    private Part part(org.apache.parquet.schema.Type field, String path, Consumer<@Nullable Object> to) {
        if (field.isPrimitive()) {
            var column = new ColumnValues(field.asPrimitiveType(), path, to);
            return new Part(column.type(), column);
        }
        GroupType group = field.asGroupType();
        if (group.getFieldCount() == 1 && group.getType(0).isRepetition(REPEATED)) {
            LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
            if (logical instanceof LogicalTypeAnnotation.ListLogicalTypeAnnotation) return list(group, path, to);
            boolean isMap = logical instanceof LogicalTypeAnnotation.MapLogicalTypeAnnotation
                    || logical instanceof LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
            if (isMap && fieldCount(group.getType(0)) == 2) return map(group, path, to);
        }
        return isChoice(group, path) ? choice(group, path, to) : record(group, path, Schema.Origin.UNKNOWN, to);
    }

    private Part record(GroupType group, String path, Schema.Origin origin, Consumer<@Nullable Object> to) {
        var values = new Group(group, to);
        var fields = new ArrayList<Field>();
        for (var field : group.getFields()) {
            Type type = values.add(into -> part(field, AvroStorage.path(path, field.getName()), into));
            fields.add(new Field(field.getName(), type, field.isRepetition(OPTIONAL), null, List.of()));
        }
        var schema = new Schema(fields, origin);
        return values.giving(schema, found -> DataRecord.of(schema, found));
    }

    private Part list(GroupType group, String path, Consumer<@Nullable Object> to) {
        var repeated = group.getType(0);
        boolean wraps = wrapsElement(group);
        var list = new Group(group, to);
        var type = (Type.ListOf)
                list.add(into -> wraps ? unwrapped(repeated.asGroupType(), path, into) : part(repeated, path, into));
        boolean nulls = wraps && repeated.asGroupType().getType(0).isRepetition(OPTIONAL);
        return list.giving(new Type.ListOf(type.element(), nulls), found -> found[0]);
    }

    /** Whether the list has three levels, by the format's rules for the lists of older writers. */
    private boolean wrapsElement(GroupType list) {
        var repeated = list.getType(0);
        return !elementRecords
                && fieldCount(repeated) == 1
                && !repeated.asGroupType().getType(0).isRepetition(REPEATED)
                && !repeated.getName().equals("array")
                && !repeated.getName().equals(list.getName() + "_tuple");
    }

    private Part unwrapped(GroupType wrapper, String path, Consumer<@Nullable Object> to) {
        var only = new Group(wrapper, to);
        return only.giving(only.add(into -> part(wrapper.getType(0), path, into)), found -> found[0]);
    }

    private Part map(GroupType group, String path, Consumer<@Nullable Object> to) {
        GroupType pair = group.getType(0).asGroupType();
        var map = new Group(group, to);
        var entries = (Type.ListOf) map.add(into -> {
            var entry = new Group(pair, into);
            entry.add(key -> part(pair.getType(0), path, key));
            return entry.giving(entry.add(value -> part(pair.getType(1), path, value)), found -> found);
        });
        return map.giving(
                new Type.MapOf(entries.element(), pair.getType(1).isRepetition(OPTIONAL)),
                found -> entries((List<?>) requireNonNull(found[0]), path));
    }

    private static Object entries(List<?> pairs, String path) {
        var map = new LinkedHashMap<Object, @Nullable Object>();
        for (Object each : pairs) {
            var pair = (Object[]) each;
            try {
                Object key = Values.convert(pair[0], Type.Simple.STRING);
                if (key == null) throw new MismatchException("has a null key, which a map cannot have.");
                map.put(key, pair[1]);
            } catch (MismatchException e) {
                throw e.inField(path);
            }
        }
        return map;
    }

    private boolean isChoice(GroupType group, String path) {
        if (!choices.contains(path) || group.getFieldCount() < 2) return false;
        return group.getFields().stream()
                .allMatch(field -> field.isRepetition(OPTIONAL)
                        && field.getName().equals(Layout.MEMBER + group.getFieldIndex(field.getName())));
    }

    private Part choice(GroupType group, String path, Consumer<@Nullable Object> to) {
        var members = new Group(group, to);
        var options = new LinkedHashSet<Type>();
        for (var member : group.getFields()) options.add(members.add(into -> part(member, path, into)));
        return members.giving(
                new Type.OneOf(List.copyOf(options)),
                found -> Arrays.stream(found)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null));
    }

    private static int fieldCount(org.apache.parquet.schema.Type field) {
        return field.isPrimitive() ? 0 : field.asGroupType().getFieldCount();
    }

    /** Gathers a value for each field of a group, or a list for one that repeats, and hands on what they make. */
    private static final class Group extends GroupConverter {
        private final GroupType group;
        private final Consumer<@Nullable Object> to;
        private final List<Converter> converters = new ArrayList<>();
        private final List<Repeats> repeats = new ArrayList<>();
        private Function<@Nullable Object[], @Nullable Object> result = found -> found;
        private @Nullable Object[] values = {};

        private record Repeats(int index, List<@Nullable Object> found) {}

        Group(GroupType group, Consumer<@Nullable Object> to) {
            this.group = group;
            this.to = to;
        }

        /** Sets up the next field, and gives the type of what is gathered for it. */
        Type add(Function<Consumer<@Nullable Object>, Part> field) {
            int index = converters.size();
            if (!group.getType(index).isRepetition(REPEATED)) return keep(field.apply(value -> values[index] = value));
            var found = new ArrayList<@Nullable Object>();
            repeats.add(new Repeats(index, found));
            return new Type.ListOf(keep(field.apply(found::add)), false);
        }

        Part giving(Type type, Function<@Nullable Object[], @Nullable Object> make) {
            result = make;
            return new Part(type, this);
        }

        private Type keep(Part part) {
            converters.add(part.converter);
            return part.type;
        }

        @Override
        public Converter getConverter(int index) {
            return converters.get(index);
        }

        @Override
        public void start() {
            values = new Object[converters.size()];
        }

        @Override
        public void end() {
            for (Repeats field : repeats) {
                values[field.index] = new ArrayList<>(field.found);
                field.found.clear();
            }
            to.accept(result.apply(values));
        }
    }
}
