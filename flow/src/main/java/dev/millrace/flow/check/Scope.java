package dev.millrace.flow.check;

import dev.millrace.api.BadDataException;
import dev.millrace.expression.Environment;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.GroupPlan;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A group in its place: what it inherits from those around it, and what its elements can refer to. */
final class Scope {
    private final Group group;
    private final @Nullable Scope parent;
    private final String id;
    private final PlanIds ids;
    private final String path;
    private final Subject subject;
    private final Map<String, Parameter> parameters;
    private final Environment environment;
    private final @Nullable Scope statelessRoot;
    private final boolean enabled;
    private final boolean keepsAllContent;
    private final List<ServiceSpec> services;
    private final Map<String, ServiceSpec> servicesByReference = new HashMap<>();

    /** @param id the group's id in the plan */
    Scope(
            Group group,
            String id,
            PlanIds ids,
            @Nullable Scope parent,
            Environment around,
            ParameterContexts contexts,
            List<Problem> problems) {
        this.group = group;
        this.id = id;
        this.ids = ids;
        this.parent = parent;
        this.path = parent == null ? group.name() : parent.pathOf(group);
        this.subject = new Subject(id, path + " (process group)", group.header().location(), problems);
        this.services = group.all(ServiceSpec.class);
        for (ServiceSpec service : services) servicesByReference.putIfAbsent(service.id(), service);
        for (ServiceSpec service : services) servicesByReference.putIfAbsent(service.name(), service);
        String context = group.parameterContext();
        this.parameters = context == null ? Map.of() : contexts.resolve(context, subject);
        this.environment = withVariables(around, group.variables());

        Scope outer = parent == null ? null : parent.statelessRoot;
        Group.Engine engine = read(Group.ENGINE);
        if (outer != null && engine == Group.Engine.STANDARD) {
            subject.error(
                    Group.ENGINE.name(),
                    "it is STANDARD, but the group is inside the stateless group " + outer.path
                            + ". Set it to INHERITED, or move the group out.");
        }
        this.statelessRoot = outer == null && engine == Group.Engine.STATELESS ? this : outer;
        // As in NiFi, only a stateless group is started and stopped as a whole.
        this.enabled = (parent == null || parent.enabled)
                && !(isStatelessRoot() && read(Option.STATE) == Option.State.DISABLED);
        this.keepsAllContent = read(Group.KEEP_ALL_CONTENT) || (parent != null && parent.keepsAllContent);
    }

    Group group() {
        return group;
    }

    @Nullable
    Scope parent() {
        return parent;
    }

    String id() {
        return id;
    }

    String path() {
        return path;
    }

    String pathOf(Element element) {
        return element.name().isEmpty() ? path : path + " / " + element.name();
    }

    Subject subjectOf(Element element, String type) {
        return new Subject(
                ids.of(this, element),
                pathOf(element) + " (" + type + ")",
                element.header().location(),
                subject.problems());
    }

    Map<String, Parameter> parameters() {
        return parameters;
    }

    /** Without parameters, which depend on whether a property is sensitive. */
    Environment environment() {
        return environment;
    }

    List<ServiceSpec> services() {
        return services;
    }

    /** Its own service with this id, or else the first with this name. */
    @Nullable
    ServiceSpec service(String reference) {
        return servicesByReference.get(reference);
    }

    boolean isEnabled() {
        return enabled;
    }

    /** Without a transaction, which depends on the steps. */
    GroupPlan plan() {
        if (group.elements().isEmpty() && !read(Group.REGISTRY_FLOW).isEmpty()) {
            subject.error(
                    "its contents are in a flow registry, not in this file. Download the flow definition from NiFi instead.");
        }
        GroupPlan.Admission admission = switch (read(Group.CONCURRENCY)) {
            case UNBOUNDED -> GroupPlan.Admission.UNBOUNDED;
            case SINGLE_FLOWFILE_PER_NODE -> GroupPlan.Admission.ONE_FLOWFILE;
            case SINGLE_BATCH_PER_NODE -> GroupPlan.Admission.ONE_BATCH;
        };
        boolean batchOutput =
                read(Group.OUTBOUND) == Group.Outbound.BATCH_OUTPUT && admission != GroupPlan.Admission.UNBOUNDED;
        String deadLetters = deadLetterTopic();
        var stateless = isStatelessRoot() ? new GroupPlan.Stateless(timeout(), null, List.of(), deadLetters) : null;
        return new GroupPlan(
                id, path, parent == null ? null : parent.id, admission, batchOutput, stateless, keepsAllContent);
    }

    boolean isStateless() {
        return statelessRoot != null;
    }

    /** Whether it is stateless, and not inside another group that is. */
    boolean isStatelessRoot() {
        return equals(statelessRoot);
    }

    private static Environment withVariables(Environment around, Map<String, String> own) {
        if (own.isEmpty()) return around;
        var variables = new HashMap<>(around.variables());
        variables.putAll(own);
        return new Environment(
                around.clock(), around.parameters(), Collections.unmodifiableMap(variables), around.counter());
    }

    private @Nullable String deadLetterTopic() {
        String text = read(Group.DEAD_LETTER_TOPIC);
        if (text.isBlank()) return null;
        try {
            if (isStatelessRoot())
                return new PropertyText(text, false, this).plain().strip();
            subject.error(
                    Group.DEAD_LETTER_TOPIC.name(),
                    "only the outermost stateless group can have one. Set it there, or set \"Execution Engine\" to STATELESS.");
        } catch (BadDataException e) {
            subject.error(Group.DEAD_LETTER_TOPIC.name(), String.valueOf(e.getMessage()));
        }
        return null;
    }

    private Duration timeout() {
        Duration timeout = read(Group.TIMEOUT);
        if (timeout.isZero())
            subject.error(Group.TIMEOUT.name(), "no run can finish in no time. Set it to 1 min, say.");
        return timeout;
    }

    private <T> T read(Option<T> option) {
        return subject.read(group.options(), option);
    }
}
