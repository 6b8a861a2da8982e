package dev.millrace.flow.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Severity;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A group among those around it.
 *
 * @param path as messages name it
 */
record Site(Flow flow, Group group, @Nullable Site outer, String path, String uuid, List<ServiceSpec> services) {
    private static final Pattern UUID_SHAPE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** A service, and the group that holds it. */
    record Found(ServiceSpec service, Site site) {
        String uuid() {
            return site.uuidOf(service);
        }
    }

    static Site rootOf(Flow flow) {
        return new Site(
                flow,
                flow.root(),
                null,
                flow.root().name(),
                uuid("", flow.root()),
                flow.root().all(ServiceSpec.class));
    }

    /** The element's id if that is a UUID, and otherwise one that only it and its owner's decide. */
    static String uuid(String ownerUuid, Element element) {
        if (UUID_SHAPE.matcher(element.id()).matches()) return element.id();
        return UUID.nameUUIDFromBytes((ownerUuid + "/" + element.id()).getBytes(UTF_8))
                .toString();
    }

    String uuidOf(Element element) {
        return uuid(uuid, element);
    }

    Site inside(Group inner) {
        return new Site(flow, inner, this, path + " / " + inner.name(), uuidOf(inner), inner.all(ServiceSpec.class));
    }

    Problem note(Element element, @Nullable String property, String message) {
        String kind = switch (element) {
            case ProcessorSpec step -> step.configuration().shortType();
            case ServiceSpec service -> service.configuration().shortType();
            case Group inner -> "process group";
            case RemoteGroup remote -> "remote process group";
            default -> element.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        };
        boolean nameless = element.name().isEmpty() || element.header().equals(group.header());
        String subject = (nameless ? path : path + " / " + element.name()) + " (" + kind + ")";
        return new Problem(Severity.WARN, element.header().location(), subject, property, message);
    }

    Optional<Found> serviceWithId(String id) {
        return nearest(service -> service.id().equals(id));
    }

    /** The service that a property of a component in this group means by an id or a name. */
    Optional<Found> service(String reference) {
        String name = flow.externalServices().getOrDefault(reference, reference);
        return serviceWithId(reference)
                .or(() -> nearest(service -> service.name().equals(name)));
    }

    private Optional<Found> nearest(Predicate<ServiceSpec> wanted) {
        for (Site site = this; site != null; site = site.outer) {
            List<ServiceSpec> found = site.services.stream().filter(wanted).toList();
            if (!found.isEmpty())
                return found.size() == 1 ? Optional.of(new Found(found.getFirst(), site)) : Optional.empty();
        }
        return Optional.empty();
    }
}
