package dev.millrace.server.flow;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing on the canvas, or a service.
 *
 * @param id unique in the flow, and the same across renames and moves. It can have any character, "/" included
 * @param groupId the group that holds it; for a remote group's port, the remote group. The root has none
 * @param position none if it has not been placed yet
 * @param style CSS properties, such as {@code background-color}
 * @param options by name, the framework's settings that differ from their defaults
 * @param enabled false for a disabled step, stateless group or service
 * @param problems what keeps it from running, warnings, and lint
 * @param component for a processor or a service
 * @param routing for a processor
 * @param link for a connection
 * @param note for a label
 * @param parameterContext for a group that has one
 * @param variables for a group: NiFi 1's variables
 * @param guarantee for a source, and for a group with a source in it or in a group inside it
 */
public record ElementView(
        String id,
        ElementKind kind,
        @Nullable String groupId,
        String name,
        String comments,
        @Nullable Point position,
        Map<String, String> style,
        Map<String, String> options,
        boolean enabled,
        List<ProblemView> problems,
        @Nullable Configured component,
        @Nullable Routing routing,
        @Nullable Link link,
        @Nullable Note note,
        @Nullable String parameterContext,
        @Nullable Map<String, String> variables,
        @Nullable GuaranteeView guarantee) {

    /**
     * Which component it is, and how it is set.
     *
     * @param type its name in the catalog, or the flow's name for it if the catalog lacks it
     * @param properties those that are set, by today's names. A choice has its {@code value}, a service its id, and a
     *     sensitive property a reference to a parameter
     * @param sensitive the properties that are sensitive, of those that the flow names
     * @param hidden the properties into which a secret was typed. Show that they are set, and not their reference
     * @param annotationData what NiFi's "Advanced" editor stored
     */
    public record Configured(
            String type,
            boolean known,
            Map<String, String> properties,
            List<String> sensitive,
            List<String> hidden,
            @Nullable String annotationData) {}

    /**
     * A processor's relationships.
     *
     * @param available those that its settings give it; while these are invalid, those that it usually has
     */
    public record Routing(List<String> available, List<String> terminated, List<String> retried) {}

    /**
     * Where a connection runs. An end is a step, port or funnel of its group, or a port of a group directly inside.
     *
     * @param routes none if it leaves a port or a funnel
     */
    public record Link(String from, String to, List<String> routes, List<String> prioritizers, List<Point> bends) {}

    /** What a label says. Its size is zero if none was chosen. */
    public record Note(String text, double width, double height) {}
}
