package dev.millrace.flow.nifi;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the connections of one group can join, as NiFi refers to it. */
final class Ends {
    /**
     * @param member what stands on the group's canvas: the element, or the inner group whose port it is
     * @param ownerUuid of the group that holds the element
     */
    private record Target(Element element, Element member, String ownerUuid) {}

    private final Site site;
    private final Map<Connection.End, Target> targets = new HashMap<>();

    Ends(Site site) {
        this.site = site;
        for (Element member : site.group().elements()) {
            switch (member) {
                case Group inner -> addPorts(inner.all(Port.class), inner);
                case RemoteGroup remote -> addPorts(remote.ports(), remote);
                default -> {
                    if (!(member instanceof ProcessorSpec || member instanceof Port || member instanceof Funnel))
                        continue;
                    targets.put(new Connection.End(member.id(), null), new Target(member, member, site.uuid()));
                }
            }
        }
    }

    /** NiFi's name for a kind of element. */
    static String typeOf(Element element, boolean remote) {
        return switch (element) {
            case ProcessorSpec step -> "PROCESSOR";
            case ServiceSpec service -> "CONTROLLER_SERVICE";
            case Port port -> (remote ? "REMOTE_" : "") + port.direction() + "_PORT";
            case Funnel funnel -> "FUNNEL";
            case Connection connection -> "CONNECTION";
            case Label label -> "LABEL";
            case Group group -> "PROCESS_GROUP";
            case RemoteGroup group -> "REMOTE_PROCESS_GROUP";
        };
    }

    boolean has(Connection.End end) {
        return find(end) != null;
    }

    String memberId(Connection.End end) {
        Target target = find(end);
        return target == null ? end.id() : target.member().id();
    }

    Fields describe(Connection.End end) {
        Target target = find(end);
        if (target == null)
            return new Fields().put("id", end.id()).put("type", "PROCESSOR").put("groupId", site.uuid());
        return new Fields()
                .put("id", Site.uuid(target.ownerUuid(), target.element()))
                .put("type", typeOf(target.element(), target.member() instanceof RemoteGroup))
                .put("groupId", target.ownerUuid())
                .put("name", target.element().name());
    }

    private void addPorts(List<Port> ports, Element owner) {
        for (Port port : ports) {
            var target = new Target(port, owner, site.uuidOf(owner));
            targets.put(new Connection.End(port.id(), owner.id()), target);
            targets.putIfAbsent(new Connection.End(port.id(), null), target);
        }
    }

    private @Nullable Target find(Connection.End end) {
        return targets.getOrDefault(end, targets.get(new Connection.End(end.id(), null)));
    }
}
