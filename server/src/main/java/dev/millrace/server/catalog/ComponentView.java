package dev.millrace.server.catalog;

import dev.millrace.server.flow.ElementKind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A kind of processor or service.
 *
 * @param name what an edit gives as {@code component}
 * @param kind {@code PROCESSOR} or {@code SERVICE}
 * @param shapes any of {@code source}, {@code processor}, {@code gatherer}, {@code sink} and {@code service}
 * @param category where it belongs in a palette, such as {@code kafka}
 * @param aliases other names that it has had in NiFi, for searching
 * @param summary the first sentence of its help
 * @param dynamic what the properties that users name are for; none if it takes none
 * @param dynamicRoutes whether each of those names a relationship
 * @param advanced what its annotation data is for, if it takes any
 * @param routes by name, what takes each relationship
 * @param writes by name, what each attribute that it writes holds
 */
public record ComponentView(
        String name,
        ElementKind kind,
        List<String> shapes,
        String category,
        List<String> aliases,
        String summary,
        String help,
        List<PropertyView> properties,
        @Nullable PropertyView dynamic,
        boolean dynamicRoutes,
        @Nullable PropertyView advanced,
        Map<String, String> routes,
        Map<String, String> writes) {}
