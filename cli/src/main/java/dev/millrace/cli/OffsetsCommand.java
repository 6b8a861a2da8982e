package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.text.Hints;
import dev.millrace.kafka.ConsumeKafka;
import dev.millrace.kafka.GroupOffsets;
import dev.millrace.kafka.Position;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "offsets",
        description = "Shows how far a flow's Kafka consumers have read, or moves them.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Done",
            "1:Kafka did not answer, or refused",
            "2:The flow, the position or a live group rules it out"
        })
final class OffsetsCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Mixin
    FlowArguments flow = new FlowArguments();

    @Option(
            names = "--step",
            paramLabel = "NAME",
            description = "The consumer, by its name or its path, if the flow has several.")
    @Nullable
    String step;

    @Option(
            names = "--reset",
            paramLabel = "POSITION",
            description = "Moves it to earliest, latest, a time (2026-03-01T09:00:00Z, \"2 hours ago\") or offsets"
                    + " (0=1500,orders:1=1200). The flow must be stopped.")
    @Nullable
    String reset;

    @Option(names = "--dry-run", description = "With --reset, only shows what would change.")
    boolean dryRun;

    @Override
    @SuppressWarnings("try") // The services are only kept running.
    public Integer call() throws IOException {
        var command = requireNonNull(spec);
        var terminal = Terminal.of(command.commandLine());
        if (dryRun && reset == null) throw new Refusal("--dry-run tries a reset. Give --reset too.");
        try {
            Position position = reset == null ? null : Position.parse(reset);
            for (NodePlan node :
                    consumers(FlowArguments.planner(Millrace.catalog(command)).review(flow.read()))) {
                try (var services = new StartedServices(node, terminal);
                        GroupOffsets offsets = ((ConsumeKafka) requireNonNull(node.step())).offsets()) {
                    int members = offsets.members();
                    terminal.print("%s: group \"%s\", %d %s"
                            .formatted(node.path(), offsets.group(), members, members == 1 ? "member" : "members"));
                    terminal.print(position == null ? show(offsets) : reset(offsets, position));
                }
            }
            return 0;
        } catch (BadDataException e) {
            throw new Refusal("Nothing was changed: " + e.getMessage());
        } catch (OutageException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Mistakes elsewhere in the flow do not matter here, unless they may be why a consumer is missing. */
    private List<NodePlan> consumers(Review review) {
        List<NodePlan> all = review.draft().nodes().stream()
                .filter(node -> node.step() instanceof ConsumeKafka)
                .toList();
        List<NodePlan> chosen = all.stream()
                .filter(node -> step == null || step.equals(node.name()) || step.equals(node.path()))
                .toList();
        if (chosen.isEmpty() || (step == null && reset != null)) review.planOrThrow();
        if (all.isEmpty()) throw new Refusal("The flow has no enabled step that consumes from Kafka.");
        if (chosen.isEmpty() || (reset != null && chosen.size() > 1)) {
            throw new Refusal("Choose one consumer with --step: "
                    + Hints.quoted(all.stream().map(NodePlan::path).toList()) + ".");
        }
        return chosen;
    }

    private static String show(GroupOffsets offsets) {
        var table = new Table("lrrrrr").row("Topic", "Partition", "Start", "Committed", "End", "Lag");
        for (GroupOffsets.Row row : offsets.rows()) {
            table.row(
                    row.topic(),
                    cell(row.partition()),
                    cell(row.start()),
                    cell(row.committed()),
                    cell(row.end()),
                    cell(row.lag()));
        }
        return table.toString();
    }

    private String reset(GroupOffsets offsets, Position position) {
        List<GroupOffsets.Move> moves = offsets.plan(position, Instant.now());
        if (!dryRun) offsets.reset(moves);
        var table = new Table("lrrrr").row("Topic", "Partition", "From", "To", "Lag");
        for (GroupOffsets.Move move : moves) {
            GroupOffsets.Row row = move.row();
            table.row(
                    row.topic(),
                    cell(row.partition()),
                    cell(row.committed()),
                    cell(move.offset()),
                    cell(Math.max(0, row.end() - move.offset())));
        }
        return table + (dryRun ? "\nThis was a dry run: nothing was changed." : "\nThe offsets have been reset.");
    }

    /** With no separators, so that an offset can be pasted into --reset. */
    private static String cell(@Nullable Number number) {
        return number == null ? "-" : number.toString();
    }
}
