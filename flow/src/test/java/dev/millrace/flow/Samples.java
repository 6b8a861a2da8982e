package dev.millrace.flow;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.Transaction;
import dev.millrace.api.TransactionalSink;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Small components for the module's tests. */
public final class Samples {
    public static final Catalog CATALOG =
            Catalog.load(Samples.class.getClassLoader()).with(Samples.class.getClasses());
    public static final Planner PLANNER =
            new Planner(CATALOG, Clock.fixed(Instant.parse("2030-05-06T07:08:09Z"), ZoneOffset.UTC));

    private Samples() {}

    public static List<String> errors(Flow flow) {
        return PLANNER.review(flow).errors().stream().map(Problem::toString).toList();
    }

    public static List<String> errors(Group root) {
        return errors(Flow.of(root));
    }

    public static List<String> warnings(Flow flow) {
        return PLANNER.review(flow).warnings().stream().map(Problem::toString).toList();
    }

    public static NodePlan node(Plan plan, String id) {
        return plan.nodes().stream()
                .filter(node -> node.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** A source with no relationships, which is a valid flow by itself. */
    public interface Lone extends Source<Void> {
        @Override
        default Set<Route> routes() {
            return Set.of();
        }

        @Override
        default Void poll(Output out) {
            return null;
        }
    }

    public interface Passing extends Processor {
        @Override
        default Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        default void process(List<FlowFile> batch, Output out) {
            batch.forEach(file -> out.send(Route.SUCCESS, file));
        }
    }

    public interface Discarding extends Sink<FlowFile> {
        @Override
        default Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        default FlowFile prepare(FlowFile file) {
            return file;
        }

        @Override
        default void write(List<FlowFile> batch, Output out) {
            batch.forEach(file -> out.send(Route.SUCCESS, file));
        }
    }

    public record Consume(Consume.Settings settings) implements Lone {
        public record Settings(
                @Property("Cluster") @Default("east") String cluster,
                @Property("Commit Offsets") @Default("true") boolean commits,
                @Property("Lossy") @Default("false") boolean lossy) {}

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public Optional<String> needsTransaction() {
            return settings.commits() ? Optional.empty() : Optional.of("Commit Offsets");
        }

        @Override
        public Optional<String> bestEffort() {
            return settings.lossy() ? Optional.of("it acknowledges on receipt") : Optional.empty();
        }
    }

    public record Publish(Publish.Settings settings) implements Discarding, TransactionalSink<FlowFile> {
        public record Settings(
                @Property("Cluster") @Default("east") String cluster) {}

        @Override
        public Optional<String> obstacle(Source<?> source) {
            boolean same = source instanceof Consume consume
                    && consume.settings().cluster().equals(settings.cluster());
            return same ? Optional.empty() : Optional.of("it writes to another cluster.");
        }

        @Override
        public Transaction join(Source<?> source, List<? extends TransactionalSink<?>> members) {
            throw new AssertionError("planning must not join a transaction");
        }
    }

    public record Pass() implements Passing {}

    public record Store() implements Discarding {}

    public record Post() implements Passing {
        @Override
        public Purity purity() {
            return Purity.EFFECT;
        }
    }

    /** Both a source and a processor. */
    public record Query() implements Passing, Lone {
        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS, Route.FAILURE);
        }
    }

    public interface Pool extends Service {}

    public record Database(Database.Settings settings) implements Pool {
        public record Settings(
                @Property("URL") @Default("jdbc:test") String url,
                @Property("Password") @Nullable Secret password,
                @Property("Fallback") @Nullable Pool fallback) {}
    }

    public record Cache() implements Service {}

    public record Select(Select.Settings settings) implements Lone {
        public record Settings(@Property("Pool") Pool pool) {}
    }
}
