package dev.millrace.records.lookup;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.SettingException;
import java.util.SequencedMap;

/** Services of which an expression chooses one for each FlowFile. */
record NamedServices<T>(Expression<String> choice, SequencedMap<String, T> services) {
    static final String CHOICE = "Service to Use";

    NamedServices {
        if (services.isEmpty()) {
            throw new SettingException(CHOICE, "there are no services to choose from. Add a property for each.");
        }
        String constant = choice.constant().orElse(null);
        if (constant != null && !services.containsKey(constant)) {
            throw new SettingException(
                    CHOICE, "\"%s\" is not one of %s. Correct it.".formatted(constant, services.keySet()));
        }
    }

    T of(FlowFile file) {
        String name = choice.evaluate(file);
        T service = services.get(name);
        if (service != null) return service;
        throw new BadDataException(
                "\"%s\" (%s) is \"%s\" for this FlowFile, which is not one of %s. Set the attribute, or add that service."
                        .formatted(CHOICE, choice.text(), name, services.keySet()));
    }
}
