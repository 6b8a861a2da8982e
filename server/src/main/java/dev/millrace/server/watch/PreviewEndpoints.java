package dev.millrace.server.watch;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Preview;
import dev.millrace.engine.Tapped;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.flow.Batch;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.watch.PreviewResult.PreviewStep;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tries steps on a sample. */
final class PreviewEndpoints implements Endpoints {
    private static final Preview.Limits LIMITS = new Preview.Limits(10, Duration.ofSeconds(10));
    private static final int AT_ONCE = 2;

    private final Workspace workspace;
    private final Samples samples;
    private final Semaphore running = new Semaphore(AT_ONCE, true);

    PreviewEndpoints(Workspace workspace, Samples samples) {
        this.workspace = workspace;
        this.samples = samples;
    }

    @Override
    public void declare(Routes routes) {
        routes.post(
                        "/api/previews",
                        Role.OPERATOR,
                        "Runs a sample through pure steps, with no effects",
                        PreviewRequest.class,
                        PreviewResult.class,
                        this::preview)
                .changesNothing();
    }

    private PreviewResult preview(Request request, PreviewRequest asked) throws IOException, InterruptedException {
        Element step = workspace.current().element(asked.stepId());
        Map<String, @Nullable String> draft = asked.properties() == null ? Map.of() : asked.properties();
        // A draft is code that the server runs, and it can read parameters.
        if (!draft.isEmpty() && !request.role().includes(Role.EDITOR))
            throw Refusal.forbidden("Only an editor may preview changed properties.");
        if (!running.tryAcquire(LIMITS.time().toSeconds(), TimeUnit.SECONDS))
            throw new Refusal(503, "Other previews are running. Try again.");
        try {
            Review review = workspace.rehearse(
                    flow -> draft.isEmpty() ? flow : Batch.withProperties(workspace, flow, step.id(), draft));
            if (review.runnable().nodes().stream().noneMatch(node -> node.id().equals(step.id())))
                throw Refusal.badRequest("Only a step can be previewed.");
            List<FlowFile> sample = new PreviewSamples(workspace).of(asked);
            var given = new ArrayList<FlowFileView>();
            for (FlowFile file : sample) given.add(samples.keep(Tapped.of(file)));
            Preview preview = Preview.run(review.runnable(), step.id(), sample, LIMITS);
            return new PreviewResult(given, steps(preview, review, step.id()));
        } finally {
            running.release();
        }
    }

    private List<PreviewStep> steps(Preview preview, Review review, String firstId) throws IOException {
        Map<String, NodePlan> nodes =
                review.runnable().nodes().stream().collect(Collectors.toMap(NodePlan::id, node -> node));
        Set<String> reached = reached(preview, review.runnable(), firstId);
        var steps = new ArrayList<PreviewStep>();
        for (String id : reached) {
            NodePlan node = requireNonNull(nodes.get(id));
            var outputs = new LinkedHashMap<String, List<FlowFileView>>();
            var counts = new LinkedHashMap<String, Long>();
            for (Preview.Sent sent : preview.outputs()) {
                if (!sent.stepId().equals(id)) continue;
                var views = new ArrayList<FlowFileView>();
                for (Tapped file : sent.files()) views.add(samples.keep(file));
                outputs.put(sent.route(), views);
                counts.put(sent.route(), sent.count());
            }
            // Each message goes with the step that it starts with, or else with the first.
            String said = preview.problems().stream()
                    .filter(message -> id.equals(reached.stream()
                            .filter(each -> isAbout(message, requireNonNull(nodes.get(each))))
                            .findFirst()
                            .orElse(firstId)))
                    .collect(Collectors.joining("\n"));
            String problem = preview.notRun().contains(id) ? whyNotRun(node, review) : said.isEmpty() ? null : said;
            steps.add(new PreviewStep(id, node.path(), outputs, counts, problem));
        }
        return steps;
    }

    /** The steps that were sent some of the sample, upstream first. */
    private static Set<String> reached(Preview preview, Plan plan, String firstId) {
        var reached = new LinkedHashSet<>(List.of(firstId));
        for (Preview.Sent sent : preview.outputs()) {
            reached.add(sent.stepId());
            plan.connections().stream()
                    .filter(connection -> connection.fromId().equals(sent.stepId()) && connection.takes(sent.route()))
                    .forEach(connection -> reached.add(connection.toId()));
        }
        return reached;
    }

    private static boolean isAbout(String message, NodePlan node) {
        return message.startsWith(node.path() + " (" + node.type() + ")");
    }

    private static String whyNotRun(NodePlan node, Review review) {
        if (node.step() != null) return "The preview stops here, since this step has an effect or keeps state.";
        if (!node.enabled()) return "The preview stops here, since this step is disabled.";
        return review.errors().stream()
                .filter(problem -> node.id().equals(problem.elementId()))
                .map(problem ->
                        "\n" + (problem.property() == null ? "" : problem.property() + ": ") + problem.message())
                .collect(Collectors.joining("", "The preview stops here, since this step is not valid.", ""));
    }
}
