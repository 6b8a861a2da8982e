package dev.millrace.flow.lint;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Secrets;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Secrets that are written out in a flow, also in what is disabled or unused. No finding quotes one. */
final class PlainSecrets {
    /** References, what NiFi has encrypted or masked, and switches. */
    private static final Pattern NOT_A_SECRET = Pattern.compile("(?is).*[#$]\\{.*|enc\\{.*}|[*\\s]*|true|false|none");

    private final Flow flow;
    private final Secrets secrets;
    private final Set<String> serviceIds = new HashSet<>();
    private final List<Finding> findings = new ArrayList<>();

    PlainSecrets(Flow flow, Catalog catalog) {
        this.flow = flow;
        this.secrets = new Secrets(catalog, flow);
        serviceIds.addAll(flow.externalServices().keySet());
    }

    List<Finding> find() {
        search(flow.root(), flow.root().name());
        for (ParameterContext context : flow.contexts()) {
            for (Parameter parameter : context.parameters()) {
                Parameter.Source source = parameter.source();
                check(
                        parameter.value(),
                        () -> parameter.sensitive() || secrets.isSensitive(parameter.name()),
                        source == null ? context.location() : source.location(),
                        "Parameter \"" + parameter.name() + "\"",
                        null,
                        null);
            }
        }
        return findings;
    }

    private void search(Group group, String path) {
        for (ServiceSpec service : group.all(ServiceSpec.class)) serviceIds.add(service.id());
        group.variables()
                .forEach((name, value) -> check(
                        value,
                        () -> secrets.isSensitive(name),
                        group.header().location(),
                        path + ", variable \"" + name + "\"",
                        null,
                        null));
        for (Element element : group.elements()) {
            if (element instanceof Group inner) search(inner, path + " / " + inner.name());
            Configuration configuration = Secrets.configurationOf(element);
            if (configuration == null) continue;
            String subject = path + " / " + element.name() + " (" + configuration.shortType() + ")";
            configuration
                    .properties()
                    .forEach((key, value) -> check(
                            value.text(),
                            () -> secrets.isSensitive(configuration, key),
                            value.location().or(element.header().location()),
                            subject,
                            element.id(),
                            key));
        }
    }

    private void check(
            @Nullable String text,
            BooleanSupplier sensitive,
            Location location,
            String subject,
            @Nullable String elementId,
            @Nullable String property) {
        if (text == null || serviceIds.contains(text)) return;
        if (Secrets.isEmbeddedIn(text)) {
            findings.add(Rule.PLAIN_SECRET.at(
                    location, subject, elementId, property, "it has a password or a key inside it, in plain text"));
        } else if (sensitive.getAsBoolean() && !NOT_A_SECRET.matcher(text).matches()) {
            findings.add(
                    Rule.PLAIN_SECRET.at(location, subject, elementId, property, "it holds a secret in plain text"));
        }
    }
}
