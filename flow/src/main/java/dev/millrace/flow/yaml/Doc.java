package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is to be written, apart from how. Two are equal if they say the same. */
sealed interface Doc {
    /** @param text null for a key without a value */
    record Text(@Nullable String text) implements Doc {}

    record Coordinate(double value) implements Doc {
        /** As a file gives it back: no negative zero, and nothing infinite. */
        public Coordinate {
            value = Double.isFinite(value) ? value + 0.0 : 0;
        }

        String text() {
            return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        }
    }

    record Items(List<Doc> items) implements Doc {}

    enum Style {
        BLOCK,
        /** With an empty line between entries. */
        SPACED,
        /** In brackets, if that fits on a line. */
        COMPACT,
        /** A block whose order is part of what it says. */
        ORDERED
    }

    /** @param identity the id of the element that it describes, by which a new key is known to be a rename */
    record Fields(
            Map<String, Doc> entries, Style style, @Nullable String identity) implements Doc {
        Fields(Style style) {
            this(new LinkedHashMap<>(), style, null);
        }

        Fields put(String key, Doc value) {
            entries.put(key, value);
            return this;
        }

        Fields put(String key, @Nullable String text) {
            return put(key, new Text(text));
        }

        /** Leaves out null, and what a reader would assume. */
        Fields putUnless(String key, @Nullable String text, @Nullable String assumed) {
            return text == null || text.equals(assumed) ? this : put(key, text);
        }

        Fields putFlag(String key, boolean set) {
            return set ? put(key, "true") : this;
        }

        Fields putIfAny(String key, Fields inner) {
            return inner.isEmpty() ? this : put(key, inner);
        }

        Fields putIfAny(String key, Collection<String> names) {
            return names.isEmpty() ? this : put(key, list(names));
        }

        Fields putAll(Fields more) {
            entries.putAll(more.entries);
            return this;
        }

        Fields putOptions(Options options, Part part) {
            if (options.changed().isEmpty()) return this;
            for (Option<?> option : part.options())
                putUnless(option.name(), options.text(option), option.defaultText());
            return this;
        }

        /** Adds the name, the id and the comments, where the reader would not assume them. */
        Fields putHeader(Header header, String assumedName, Ids ids, String assumedId) {
            return putUnless("name", header.name(), assumedName)
                    .putUnless("id", ids.write(header.id()), ids.write(assumedId))
                    .putUnless("comments", header.comments(), "");
        }

        boolean isEmpty() {
            return entries.isEmpty();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Fields fields
                    && entries.equals(fields.entries)
                    && (style != Style.ORDERED
                            || List.copyOf(entries.keySet()).equals(List.copyOf(fields.entries.keySet())));
        }

        @Override
        public int hashCode() {
            return entries.hashCode();
        }
    }

    static Fields describing(Element element) {
        return new Fields(new LinkedHashMap<>(), Style.BLOCK, element.id());
    }

    static Items list(Collection<String> texts) {
        return new Items(texts.stream().<Doc>map(Text::new).toList());
    }

    static Fields sorted(Map<String, String> texts, Style style) {
        var fields = new Fields(style);
        if (!texts.isEmpty()) new TreeMap<>(texts).forEach(fields::put);
        return fields;
    }
}
