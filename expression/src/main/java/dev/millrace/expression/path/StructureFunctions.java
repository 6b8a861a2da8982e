package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The functions that count, choose and build, whatever the values are. */
final class StructureFunctions {
    private StructureFunctions() {}

    static Term count(Call call) {
        Term subject = call.term(0);
        return (root, here) ->
                Place.computed("count", (long) subject.select(root, here).size());
    }

    static Term coalesce(Call call) {
        List<Term> options = call.terms();
        return (root, here) -> {
            for (Term option : options) {
                List<Place> places = option.select(root, here);
                if (!places.isEmpty() && places.getFirst().value() != null) return List.of(places.getFirst());
            }
            return List.of();
        };
    }

    static Term replaceNull(Call call) {
        Term replacement = call.term(1);
        return call.mapPlaces(
                (place, root, here) -> place.value() == null ? replacement.first(root, here) : place.value());
    }

    static Term anchored(Call call) {
        Term anchors = call.term(0);
        Term path = call.term(1);
        var elements = new Move.Elements();
        return (root, here) -> {
            var found = new ArrayList<Place>();
            for (Place anchor : anchors.select(root, here)) {
                for (Place each : anchor.value() instanceof List ? elements.from(anchor, root) : List.of(anchor)) {
                    if (each.value() instanceof DataRecord) found.addAll(path.select(each, each));
                }
            }
            return found;
        };
    }

    static Term arrayOf(Call call) {
        List<Term> parts = call.terms();
        return (root, here) -> {
            var values = new ArrayList<@Nullable Object>();
            for (Term part : parts) {
                for (Place place : part.select(root, here)) values.add(place.value());
            }
            return values.isEmpty() ? List.of() : Place.computed(call.name(), values);
        };
    }

    /** As in NiFi, the values become text. */
    static Term mapOf(Call call) {
        return pairs(call, values -> {
            values.replaceAll((key, value) -> value == null ? null : Texts.spelledOut(value));
            return values;
        });
    }

    static Term recordOf(Call call) {
        var editor = new RecordEditor();
        return pairs(call, values -> {
            DataRecord record = RecordEditor.EMPTY;
            for (var entry : values.entrySet()) record = editor.set(record, entry.getKey(), entry.getValue());
            return record;
        });
    }

    private static Term pairs(Call call, Function<Map<String, @Nullable Object>, Object> build) {
        List<Term> terms = call.terms();
        if (terms.size() % 2 != 0) {
            throw call.errorIn(terms.size() - 1, "this name has no value", "Give names and values in pairs.");
        }
        return (root, here) -> {
            var values = new LinkedHashMap<String, @Nullable Object>();
            for (int i = 0; i < terms.size(); i += 2) {
                values.put(
                        Texts.of(terms.get(i).first(root, here)),
                        terms.get(i + 1).first(root, here));
            }
            return Place.computed(call.name(), build.apply(values));
        };
    }
}
