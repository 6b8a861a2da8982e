package dev.millrace.flow.check;

import dev.millrace.api.setting.Secret;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of a flow's values are secrets: by what components declare, and for the rest by their looks. */
public final class Secrets {
    private static final Pattern NAME = Pattern.compile(
            "(?i)(pass(word|wd|phrase)|(?<![a-z])(pwd|pass)|secret|token|authorization|(api|secret|private|access|account|application).?key)$");
    private static final Pattern EMBEDDED = Pattern.compile(
            "(?i)://[^/\\s:@]{1,200}:(?![#$]\\{)[^/\\s@]{1,200}@|[?&;\\s](password|pwd|api_?key|appid|(access_|auth_)?token|accountkey)=[\"']?(?![#$]\\{)[^\\s&;\"'?$]");
    private static final Pattern REFERENCE = Pattern.compile("[#$]\\{\\s*'?([^{}']+)'?\\s*}");

    /** The properties that users name on these hold paths, patterns or conditions. */
    private static final Pattern SELECTS =
            Pattern.compile("Evaluate\\w+|ExtractText|Route\\w+|(Partition|Query|Lookup)Record");

    private final Catalog catalog;
    private final Set<String> referred = new HashSet<>();

    public Secrets(Catalog catalog, Flow... flows) {
        this.catalog = catalog;
        for (Flow flow : flows) findReferences(flow.root());
        for (Flow flow : flows) followReferences(flow);
    }

    /** Whether a property is one for secrets, whatever it holds. */
    public boolean isSensitive(Configuration configuration, String key) {
        PropertyValue value = configuration.properties().get(key);
        if (value != null && value.sensitive()) return true;
        for (Setting setting : catalog.find(configuration.type())
                .map(type -> type.blueprint().settings())
                .orElse(List.of())) {
            if (setting.keys().contains(key)) return setting.type() == Secret.class;
        }
        return NAME.matcher(key).find()
                && !SELECTS.matcher(configuration.shortType()).matches();
    }

    /** Whether a parameter or variable is named as a secret is, or is used in a property for secrets. */
    public boolean isSensitive(String name) {
        return referred.contains(name) || NAME.matcher(name).find();
    }

    /** Whether text, such as a URL, has a password or a key inside it. */
    public static boolean isEmbeddedIn(String text) {
        return EMBEDDED.matcher(text).find();
    }

    /** That of a processor or a service; null for other elements. */
    public static @Nullable Configuration configurationOf(Element element) {
        return switch (element) {
            case ProcessorSpec processor -> processor.configuration();
            case ServiceSpec service -> service.configuration();
            default -> null;
        };
    }

    private void findReferences(Group group) {
        for (Element element : group.elements()) {
            if (element instanceof Group inner) findReferences(inner);
            Configuration configuration = configurationOf(element);
            if (configuration == null) continue;
            configuration.properties().forEach((key, value) -> {
                String text = value.text();
                if (text != null && text.contains("{") && isSensitive(configuration, key))
                    referred.addAll(references(text));
            });
        }
    }

    /** What a secret parameter is made of is secret too. */
    private void followReferences(Flow flow) {
        var parts = new HashMap<String, List<String>>();
        var pending = new ArrayDeque<String>();
        for (ParameterContext context : flow.contexts()) {
            for (Parameter parameter : context.parameters()) {
                String value = Objects.requireNonNullElse(parameter.value(), "");
                parts.computeIfAbsent(parameter.name(), name -> new ArrayList<>())
                        .addAll(references(value));
                if (parameter.sensitive() || isSensitive(parameter.name())) pending.add(parameter.name());
            }
        }
        for (String name = pending.poll(); name != null; name = pending.poll()) {
            for (String part : parts.getOrDefault(name, List.of())) {
                if (referred.add(part)) pending.add(part);
            }
        }
    }

    private static List<String> references(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .map(match -> match.group(1).strip())
                .toList();
    }
}
