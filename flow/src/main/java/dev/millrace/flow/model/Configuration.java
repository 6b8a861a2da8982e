package dev.millrace.flow.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which component a processor or a service is, and how it is set.
 *
 * @param type a short name, or a full name from any release of NiFi
 * @param bundle where NiFi found it, kept so that an unknown component can be exported again
 * @param annotationData what NiFi's "Advanced" editor stored
 */
public record Configuration(
        String type,
        @Nullable Bundle bundle,
        Map<String, PropertyValue> properties,
        @Nullable String annotationData) {

    public record Bundle(String group, String artifact, String version) {}

    public Configuration {
        properties = Ordered.copy(properties);
    }

    public static Configuration of(String type) {
        return new Configuration(type, null, Map.of(), null);
    }

    /** The type without its package. */
    public String shortType() {
        return type.substring(Math.max(type.lastIndexOf('.'), type.lastIndexOf('$')) + 1);
    }

    public Configuration with(String key, PropertyValue value) {
        return new Configuration(type, bundle, Ordered.with(properties, key, value), annotationData);
    }

    public Configuration withProperties(Map<String, PropertyValue> changed) {
        return new Configuration(type, bundle, changed, annotationData);
    }

    public Configuration withAnnotationData(@Nullable String data) {
        return new Configuration(type, bundle, properties, data);
    }
}
