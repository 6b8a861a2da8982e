package dev.millrace.flow.text;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Choice;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/** The values of an enum setting, and the ways in which a flow can spell each. */
public record Choices(List<Entry> entries) {
    /** @param spellings what a flow stores, then the label, former values and the constant's name */
    public record Entry(Enum<?> constant, String value, String label, List<String> spellings) {}

    public static Choices of(Class<?> type) {
        var entries = new ArrayList<Entry>();
        for (Object each : type.getEnumConstants()) {
            var constant = (Enum<?>) each;
            Choice choice = field(constant).getAnnotation(Choice.class);
            String value = choice == null ? constant.name() : choice.value();
            String label = choice == null || choice.label().isEmpty() ? value : choice.label();
            var spellings = new ArrayList<>(List.of(value, label));
            if (choice != null) spellings.addAll(List.of(choice.formerly()));
            spellings.add(constant.name());
            entries.add(new Entry(constant, value, label, List.copyOf(spellings)));
        }
        return new Choices(List.copyOf(entries));
    }

    /** What a flow stores for the constant of this name. Other text, such as an expression, is left as it is. */
    public String valueOf(String constantName) {
        for (Entry entry : entries) {
            if (entry.constant().name().equals(constantName)) return entry.value();
        }
        return constantName;
    }

    Enum<?> parse(String text) {
        for (Entry entry : entries) {
            if (entry.value().equals(text)) return entry.constant();
        }
        for (Entry entry : entries) {
            for (String spelling : entry.spellings()) {
                if (spelling.equalsIgnoreCase(text.strip())) return entry.constant();
            }
        }
        var values = entries.stream().map(Entry::value).toList();
        throw new BadDataException("\"" + text + "\" is not one of the choices. " + Hints.nearestOrAll(text, values));
    }

    private static Field field(Enum<?> constant) {
        try {
            return constant.getDeclaringClass().getField(constant.name());
        } catch (NoSuchFieldException e) {
            throw new LinkageError("an enum constant is a public field", e);
        }
    }
}
