package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Style;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Writes what the steps and services of one group are, and how they are set. */
final class ComponentWriter {
    private final Habits habits;
    /** By id, the services that go inside the one property that uses them. */
    private final Map<String, ServiceSpec> inline = new HashMap<>();

    ComponentWriter(Group group, Habits habits) {
        this.habits = habits;
        List<ServiceSpec> services = group.all(ServiceSpec.class);
        if (services.isEmpty()) return;
        var uses = new HashMap<String, Integer>();
        var owned = new HashSet<String>();
        for (Element element : group.elements()) {
            Configuration configuration = element instanceof ProcessorSpec step
                    ? step.configuration()
                    : element instanceof ServiceSpec service ? service.configuration() : null;
            if (configuration == null) continue;
            for (PropertyValue value : configuration.properties().values()) {
                String text = value.text();
                if (text == null) continue;
                uses.merge(text, 1, Integer::sum);
                if (belongsTo(text, element) && !value.sensitive() && !value.builtIn()) owned.add(text);
            }
        }
        for (ServiceSpec service : services) {
            if (owned.contains(service.id())
                    && uses.getOrDefault(service.id(), 0) == 1
                    && ComponentReader.isType(service.configuration().type(), Part.SERVICE))
                inline.put(service.id(), service);
        }
    }

    /** Whether a service has the kind of id that it gets from being written inside this component. */
    static boolean belongsTo(String serviceId, Element component) {
        return serviceId.startsWith(Ids.inside(component.id()).prefix());
    }

    boolean isInline(ServiceSpec service) {
        return inline.containsKey(service.id());
    }

    Fields step(ProcessorSpec step, Fields head) {
        return configuration(step.configuration(), step, Part.STEP, head);
    }

    Fields service(ServiceSpec service, Fields head) {
        return configuration(service.configuration(), service, Part.SERVICE, head);
    }

    private Fields configuration(Configuration configuration, Element owner, Part part, Fields doc) {
        var properties = new Fields(Style.ORDERED);
        configuration.properties().forEach((key, value) -> properties.put(key, property(key, value, owner)));
        if (ComponentReader.isType(configuration.type(), part) && !habits.hasTypeAsValue(owner))
            doc.put(configuration.type(), properties);
        else doc.put("type", configuration.type()).putIfAny("properties", properties);
        Configuration.Bundle bundle = configuration.bundle();
        if (bundle != null) {
            doc.put(
                    "bundle",
                    new Fields(Style.COMPACT)
                            .put("group", bundle.group())
                            .put("artifact", bundle.artifact())
                            .put("version", bundle.version()));
        }
        return doc.putUnless("annotation data", configuration.annotationData(), null)
                .putOptions(owner.options(), part);
    }

    private Doc property(String key, PropertyValue value, Element owner) {
        ServiceSpec service = inline.get(value.text());
        if (service != null) {
            var ids = Ids.inside(owner.id());
            // Its name is its owner's and the property's, and follows the owner's when that is renamed.
            String assumedName = service.name().endsWith(" / " + key) ? service.name() : owner.name() + " / " + key;
            return service(
                    service, Doc.describing(service).putHeader(service.header(), assumedName, ids, ids.ofKey(key)));
        }
        if (!value.sensitive() && !value.builtIn()) return new Doc.Text(value.text());
        return new Fields(Style.COMPACT)
                .putUnless("value", value.text(), null)
                .putFlag("sensitive", value.sensitive())
                .putFlag("built in", value.builtIn());
    }
}
