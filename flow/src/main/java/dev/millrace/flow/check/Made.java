package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Service;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.plan.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A component with all that went into it, so that the next version of a flow can tell whether to keep it.
 *
 * @param recipe null for a service
 * @param references the services that its settings named
 * @param warnings what binding it reported
 * @param services those, and all that they use, each after its own
 */
record Made(
        Object component,
        @Nullable Recipe recipe,
        Inputs inputs,
        List<Reference> references,
        List<Service> services,
        List<Problem> warnings) {
    record Reference(String text, Class<?> type, Service found) {}

    /** What decides how a component's settings are read, apart from its services. */
    record Inputs(
            ComponentType type,
            List<Map.Entry<String, PropertyValue>> properties,
            @Nullable String annotationData,
            Map<String, @Nullable Parameter> parameters,
            Map<String, String> variables) {
        static Inputs of(ComponentType type, Configuration configuration, Scope scope) {
            var properties = new ArrayList<Map.Entry<String, PropertyValue>>();
            var parameters = new HashMap<String, @Nullable Parameter>();
            configuration.properties().forEach((key, value) -> {
                if (value.text() == null) return;
                properties.add(Map.entry(
                        key, new PropertyValue(value.text(), value.sensitive(), value.builtIn(), Location.NOWHERE)));
                noteParameters(value.text(), scope, parameters);
            });
            String data = configuration.annotationData();
            if (data != null) noteParameters(data, scope, parameters);
            return new Inputs(
                    type, properties, data, parameters, scope.environment().variables());
        }

        private static void noteParameters(String text, Scope scope, Map<String, @Nullable Parameter> found) {
            if (!text.contains("#{")) return;
            try {
                ExpressionLanguage.substituteParameters(text, name -> {
                    Parameter parameter = scope.parameters().get(name);
                    found.put(
                            name,
                            parameter == null
                                    ? null
                                    : new Parameter(name, parameter.value(), parameter.sensitive(), ""));
                    return "";
                });
            } catch (BadDataException malformed) {
                found.putAll(scope.parameters());
            }
        }
    }
}
