package dev.millrace.flow.check;

import dev.millrace.api.Severity;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.flow.catalog.Blueprint;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A component's properties as the flow gives them, matched to what the component declares. */
final class GivenProperties {
    private final Map<String, PropertyValue> values;
    private final Blueprint blueprint;
    private final Subject subject;

    GivenProperties(Map<String, PropertyValue> values, Blueprint blueprint, Subject subject) {
        this.values = values;
        this.blueprint = blueprint;
        this.subject = subject;
    }

    /** The value that is set under any of a property's keys. */
    @Nullable
    PropertyValue find(List<String> keys) {
        PropertyValue found = null;
        for (String key : keys) {
            PropertyValue value = values.get(key);
            if (value == null || value.text() == null) continue;
            if (found == null) {
                found = value;
            } else if (!value.text().equals(found.text())) {
                subject.report(
                        Severity.ERROR,
                        keys.getFirst(),
                        value.location(),
                        "it is also set, to something else, under its older name \"" + key
                                + "\". Remove one of the two.");
            }
        }
        return found;
    }

    /** Where a property is written, even if it is unset. */
    Location locate(List<String> keys) {
        for (String key : keys) {
            PropertyValue value = values.get(key);
            if (value != null) return value.location();
        }
        return Location.NOWHERE;
    }

    /** The properties that users named. Where the component takes none, they are reported instead. */
    Map<String, PropertyValue> dynamic() {
        var declared = new HashSet<String>();
        var names = new ArrayList<String>();
        boolean allowed = false;
        for (Setting setting : blueprint.settings()) {
            declared.addAll(setting.keys());
            if (setting.is(Property.class)) names.add(setting.name());
            allowed |= setting.is(Dynamic.class);
        }
        for (NoEffect ignored : blueprint.noEffect()) declared.addAll(List.of(ignored.value()));
        for (Unsupported lacking : blueprint.unsupported()) declared.addAll(List.of(lacking.value()));

        var dynamic = new LinkedHashMap<String, PropertyValue>();
        for (var entry : values.entrySet()) {
            String key = entry.getKey();
            PropertyValue value = entry.getValue();
            if (declared.contains(key)) continue;
            if (allowed) {
                doubt(key, value, names).ifPresent(why -> subject.report(Severity.WARN, key, value.location(), why));
                if (value.text() != null) dynamic.put(key, value);
            } else if (value.text() != null) {
                subject.report(
                        Severity.ERROR,
                        key,
                        value.location(),
                        "there is no such property. " + Hints.nearestOrAll(key, names));
            }
        }
        return dynamic;
    }

    private static Optional<String> doubt(String key, PropertyValue value, List<String> names) {
        if (value.text() == null) {
            return value.sensitive() && !value.builtIn()
                    ? Optional.of(
                            "it has no value, since exports leave sensitive ones out. Set it to a sensitive parameter.")
                    : Optional.empty();
        }
        String taken = "the component does not declare it, so it is taken as a dynamic property.";
        Optional<String> hint = Hints.nearest(key, names).map(nearest -> taken + " " + nearest);
        return hint.isEmpty() && value.builtIn() ? Optional.of(taken + " Remove it if that is not meant.") : hint;
    }
}
