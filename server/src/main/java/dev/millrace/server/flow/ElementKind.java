package dev.millrace.server.flow;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Label;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.model.ServiceSpec;
import java.util.List;

/** What a group can hold. */
public enum ElementKind {
    GROUP,
    PROCESSOR,
    SERVICE,
    INPUT_PORT,
    OUTPUT_PORT,
    FUNNEL,
    CONNECTION,
    LABEL,
    /** A site-to-site link from an import. It can be moved and removed, but does not run. */
    REMOTE_GROUP;

    public static ElementKind of(Element element) {
        return switch (element) {
            case Group it -> GROUP;
            case ProcessorSpec it -> PROCESSOR;
            case ServiceSpec it -> SERVICE;
            case Port it -> it.direction() == Port.Direction.INPUT ? INPUT_PORT : OUTPUT_PORT;
            case Funnel it -> FUNNEL;
            case Connection it -> CONNECTION;
            case Label it -> LABEL;
            case RemoteGroup it -> REMOTE_GROUP;
        };
    }

    /** The framework's settings for this kind. */
    public List<Option<?>> options() {
        return switch (this) {
            case GROUP -> Group.OPTIONS;
            case PROCESSOR -> ProcessorSpec.OPTIONS;
            case SERVICE -> ServiceSpec.OPTIONS;
            case INPUT_PORT, OUTPUT_PORT -> Port.OPTIONS;
            case CONNECTION -> Connection.OPTIONS;
            case REMOTE_GROUP -> RemoteGroup.OPTIONS;
            case FUNNEL, LABEL -> List.of();
        };
    }
}
