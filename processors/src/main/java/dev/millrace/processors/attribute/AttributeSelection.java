package dev.millrace.processors.attribute;

import dev.millrace.api.FlowFile;
import dev.millrace.expression.Regex;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How AttributesToJSON and AttributesToCSV choose attributes, and in which order they give them. */
final class AttributeSelection {
    /** What NiFi calls the core attributes, in its order. */
    static final List<String> CORE = List.of(
            FlowFile.PATH,
            "absolute.path",
            FlowFile.FILENAME,
            FlowFile.UUID_ATTRIBUTE,
            "priority",
            FlowFile.MIME_TYPE,
            "discard.reason",
            "alternate.identifier");

    private AttributeSelection() {}

    /**
     * The listed attributes, with null for one that is missing, and then those whose names match; with neither a list nor
     * a pattern, all. Those not listed come in hash order, as in NiFi.
     */
    static Map<String, @Nullable String> of(FlowFile file, Collection<String> listed, @Nullable Regex pattern) {
        var chosen = new LinkedHashMap<String, @Nullable String>();
        for (String name : listed) chosen.put(name, file.attribute(name));
        if (pattern == null && !listed.isEmpty()) return chosen;
        Regex.Search search = pattern == null ? null : pattern.newSearch();
        new HashMap<>(file.attributes()).forEach((name, value) -> {
            if (search == null || search.in(name).matchesAll()) chosen.put(name, value);
        });
        return chosen;
    }
}
