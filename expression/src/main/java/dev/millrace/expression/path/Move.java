package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One step of a path. */
sealed interface Move {
    List<Place> from(Place place, Place root);

    /** {@code /name}. A field that is not there is selected all the same, as null, so that it can be set. */
    final class Child implements Move {
        private record Position(Schema schema, int index) {}

        private final String name;
        private final Recent<Position> positions = new Recent<>();

        Child(String name) {
            this.name = name;
        }

        String name() {
            return name;
        }

        /** The field's position, or -1. */
        int indexIn(Schema schema) {
            List<Position> known = positions.all();
            for (int i = 0; i < known.size(); i++) {
                if (Recent.isSame(known.get(i).schema, schema)) return known.get(i).index;
            }
            return positions.add(new Position(schema, schema.indexOf(name))).index;
        }

        @Nullable
        Object valueIn(@Nullable Object holder) {
            if (!(holder instanceof DataRecord record)) return null;
            int index = indexIn(record.schema());
            return index < 0 ? null : record.get(index);
        }

        @Override
        public List<Place> from(Place place, Place root) {
            return List.of(place.field(name, valueIn(place.value())));
        }
    }

    /** A slash and a star: the fields that are not null. */
    record Children() implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            if (!(place.value() instanceof DataRecord record)) return List.of();
            List<Field> fields = record.schema().fields();
            var found = new ArrayList<Place>(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                Object value = record.get(i);
                if (value != null) found.add(place.field(fields.get(i).name(), value));
            }
            return found;
        }
    }

    /** {@code //name}, or with no name every field below. */
    record Descendants(@Nullable String name) implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            var found = new ArrayList<Place>();
            collect(place, found);
            return found;
        }

        private void collect(Place place, List<Place> found) {
            if (!(place.value() instanceof DataRecord record)) return;
            List<Field> fields = record.schema().fields();
            int named = name == null ? -1 : record.schema().indexOf(name);
            for (int i = 0; i < fields.size(); i++) {
                Object value = record.get(i);
                if (value == null) continue;
                Place child = place.field(fields.get(i).name(), value);
                if (name == null || i == named) found.add(child);
                collectInside(child, found);
            }
        }

        private void collectInside(Place field, List<Place> found) {
            if (field.value() instanceof List<?> list) {
                for (int i = 0; i < list.size(); i++) collect(field.descendant(i, list.get(i)), found);
            } else if (field.value() instanceof Map<?, ?> map) {
                map.forEach((key, value) -> {
                    if (name == null || name.equals(key)) found.add(field.descendant(key, value));
                });
            } else {
                collect(field, found);
            }
        }
    }

    /** {@code ..} */
    record Parent() implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            Place parent = place.parent();
            return parent == null ? List.of() : List.of(parent);
        }
    }

    /** Both ends are included, and count from the end of the array if they are negative. */
    record Range(int first, int last) {}

    /** {@code [0]}, {@code [0, 2..-1]} */
    record Indexes(List<Range> ranges) implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            if (!(place.value() instanceof List<?> list)) return List.of();
            var found = new ArrayList<Place>(ranges.size());
            for (Range range : ranges) {
                int first = range.first < 0 ? list.size() + range.first : range.first;
                int last = range.last < 0 ? list.size() + range.last : Math.min(range.last, list.size() - 1);
                if (first < 0) continue;
                for (int i = first; i <= last; i++) found.add(place.element(i, list.get(i)));
            }
            return found;
        }
    }

    /** {@code ['a', 'b']} */
    record Keys(List<String> keys) implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            if (!(place.value() instanceof Map<?, ?> map)) return List.of();
            var found = new ArrayList<Place>(keys.size());
            for (String key : keys) found.add(place.element(key, map.get(key)));
            return found;
        }
    }

    /** {@code [*]} */
    record Elements() implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            var found = new ArrayList<Place>();
            if (place.value() instanceof List<?> list) {
                for (int i = 0; i < list.size(); i++) found.add(place.element(i, list.get(i)));
            } else if (place.value() instanceof Map<?, ?> map) {
                map.forEach((key, value) -> found.add(place.element(key, value)));
            }
            return found;
        }
    }

    /** {@code [./total > 100]} */
    record Filter(Term.Check check) implements Move {
        @Override
        public List<Place> from(Place place, Place root) {
            return check.gives(true, root, place) ? List.of(place) : List.of();
        }
    }
}
