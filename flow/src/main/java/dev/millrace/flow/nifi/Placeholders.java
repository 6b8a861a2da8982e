package dev.millrace.flow.nifi;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Setting;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.text.SecretText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a flow keeps from NiFi but cannot run as it stands.
 *
 * @param marked the flow, with what is to be done added to the comments of each such element
 * @param notes the same, for a report
 */
public record Placeholders(Flow marked, List<Problem> notes) {
    /** Starts the text of a label that stands for something which a flow cannot hold. */
    public static final String LEFT_OUT = "Not imported from NiFi: ";

    public static Placeholders in(Flow flow, Catalog catalog) {
        var search = new Search(catalog, new ArrayList<>());
        Flow marked = flow.with(search.group(Site.rootOf(flow)));
        return new Placeholders(marked, List.copyOf(search.notes()));
    }

    /** Null for a component that is unknown or cannot be loaded: either is kept as it was written. */
    static @Nullable ComponentType usableType(Configuration configuration, Catalog catalog) {
        try {
            ComponentType type = catalog.find(configuration.type()).orElse(null);
            if (type != null) type.blueprint();
            return type;
        } catch (LinkageError | TypeNotPresentException | IllegalStateException leftForThePlanner) {
            return null;
        }
    }

    private record Search(Catalog catalog, List<Problem> notes) {
        Group group(Site site) {
            var elements = new ArrayList<Element>();
            for (Element element : site.group().elements()) {
                if (element instanceof Label label && label.text().startsWith(LEFT_OUT))
                    notes.add(site.note(label, null, label.text()));
                List<Problem> found = find(element, site);
                notes.addAll(found);
                elements.add(mark(element instanceof Group inner ? group(site.inside(inner)) : element, found));
            }
            return site.group().withElements(elements);
        }

        private List<Problem> find(Element element, Site site) {
            return switch (element) {
                case ProcessorSpec step -> component(step, step.configuration(), site);
                case ServiceSpec service -> component(service, service.configuration(), site);
                case RemoteGroup remote ->
                    List.of(site.note(
                            remote,
                            null,
                            "Millrace does not support site-to-site. Pass the data through Kafka or HTTP instead."));
                case Group inner
                when inner.elements().isEmpty()
                        && !inner.options().text(Group.REGISTRY_FLOW).isEmpty() ->
                    List.of(site.note(
                            inner,
                            null,
                            "its contents are in a flow registry. Download the flow definition from NiFi instead."));
                default -> List.of();
            };
        }

        private List<Problem> component(Element owner, Configuration configuration, Site site) {
            var found = new ArrayList<Problem>();
            ComponentType type = usableType(configuration, catalog);
            if (type == null) {
                found.add(site.note(
                        owner,
                        null,
                        "Millrace has no component \"" + configuration.type()
                                + "\". Its settings are kept. Replace it, or add a plugin that has it."));
            }
            List<Setting> settings = type == null ? List.of() : type.blueprint().settings();
            configuration.properties().forEach((key, value) -> {
                Optional<Setting> setting = settings.stream()
                        .filter(each -> each.keys().contains(key))
                        .findFirst();
                String text = value.text();
                String trouble = text == null
                        ? null
                        : trouble(text, setting.filter(Setting::isService).isPresent(), site);
                if (trouble != null)
                    found.add(site.note(owner, setting.map(Setting::name).orElse(key), trouble));
            });
            return found;
        }

        private static @Nullable String trouble(String text, boolean isService, Site site) {
            if (SecretText.isEncrypted(text))
                return "NiFi encrypted its value. Give the value through a sensitive parameter.";
            String external = site.flow().externalServices().get(text);
            boolean namesService = external != null || (isService && !text.isEmpty() && !text.contains("#{"));
            if (!namesService || site.service(text).isPresent()) return null;
            return external == null
                    ? "the flow lacks the service that it names. Add a service, and name it here."
                    : "the service \"" + external
                            + "\" was left out of the export. Add one of that name, or download the flow with its external services.";
        }

        private static Element mark(Element element, List<Problem> found) {
            Header header = element.header();
            String comments = header.comments();
            for (Problem note : found) {
                String line = "TODO: " + (note.property() == null ? "" : note.property() + ": ") + note.message();
                if (!comments.contains(line)) comments = comments.isEmpty() ? line : comments + "\n" + line;
            }
            return element.with(new Header(
                    header.id(), header.name(), comments, header.position(), header.style(), header.location()));
        }
    }
}
