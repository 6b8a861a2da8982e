package dev.millrace.flow.diff;

import static dev.millrace.flow.Samples.CATALOG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Service;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Header;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FlowDiffTest {
    private static final ProcessorSpec READ = ProcessorSpec.of("Read", "Consume");
    private static final ProcessorSpec WRITE =
            ProcessorSpec.of("Write", "Publish").terminating("success");
    private static final Connection LINK = Connection.of("Read", "Write", "success");
    private static final Group PAY = Group.of("Pay", READ, WRITE, LINK);

    record Wait(Wait.Settings settings) implements Service {
        record Settings(
                @Property(value = "Time", formerly = "wait-time") @Default("5 sec")
                Duration time,

                @Property("Retries") @Default("false") boolean retries,

                @Property("Tries") @Default("3") @When(property = "Retries", is = "true")
                int tries) {}
    }

    private static List<String> diff(Flow before, Flow after) {
        return FlowDiff.between(before, after, CATALOG.with(Wait.class)).stream()
                .map(Change::toString)
                .toList();
    }

    private static List<String> diff(Group before, Group after) {
        return diff(Flow.of(before), Flow.of(after));
    }

    private static ProcessorSpec withId(String id, ProcessorSpec spec) {
        var header = new Header(id, spec.name(), "A comment", new Position(1, 2), Map.of(), Location.NOWHERE);
        return new ProcessorSpec(header, spec.configuration(), spec.options(), spec.terminated(), spec.retried());
    }

    @Test
    void ignoresIdsOrderKeysDefaultsAndSpelling() {
        Group before =
                PAY.with(ServiceSpec.of("W", "Wait").with("wait-time", "60 sec").with("Tries", "9"));
        Group after = Group.of(
                "Other",
                ServiceSpec.of("W", "Wait").with("Time", "1 min").with("Retries", "FALSE"),
                withId("2", WRITE.with("Cluster", "east").with(Option.STATE, "RUNNING")),
                withId("1", READ.with(ProcessorSpec.RUN_SCHEDULE, "0 ms")),
                Connection.of("1", "2", "success").with(Connection.MAX_SIZE, "1024 MB"));
        assertThat(diff(before, after)).isEmpty();
    }

    @Test
    void showsSettingsStepsAndConnections() {
        Group after = Group.of(
                "Pay",
                READ.with("Cluster", "west"),
                ProcessorSpec.of("Keep", "Store"),
                Connection.of("Read", "Keep", "success"));
        assertThat(diff(PAY, after))
                .containsExactly(
                        "removed Pay / Write (Publish)",
                        "changed Pay / Read (Consume)\n    Cluster: \"east\" (default) -> \"west\"",
                        "added Pay / Keep (Store)",
                        "removed connection in Pay: Read [success] -> Write",
                        "added connection in Pay: Read [success] -> Keep");
    }

    @Test
    void knowsARenamedStepEvenIfItWasEdited() {
        Group after = Group.of(
                "Pay",
                READ,
                ProcessorSpec.of("Send", "Publish").with("Cluster", "west").terminating("success"),
                Connection.of("Read", "Send", "success"));
        assertThat(diff(PAY, after))
                .containsExactly(
                        "renamed Pay / Write (Publish) to \"Send\"",
                        "changed Pay / Send (Publish)\n    Cluster: \"east\" (default) -> \"west\"");
    }

    @Test
    void followsARenamedService() {
        Function<String, Group> using = name -> Group.of(
                "Pay",
                ServiceSpec.of(name, "Database"),
                ProcessorSpec.of("Ask", "Select").with("Pool", name));
        assertThat(diff(using.apply("A"), using.apply("B"))).containsExactly("renamed Pay / A (Database) to \"B\"");
    }

    @Test
    void tellsLookAlikesApartByTheirConnections() {
        BiFunction<String, String, Group> wired = (good, bad) -> Group.of(
                "Pay",
                ProcessorSpec.of("Ask", "Query"),
                withId(good, WRITE),
                withId(bad, WRITE),
                Connection.of("Ask", good, "success"),
                Connection.of("Ask", bad, "failure"));
        assertThat(diff(wired.apply("a", "b"), wired.apply("d", "c"))).isEmpty();
    }

    @Test
    void showsLongValuesLineByLine() {
        assertThat(diff(PAY.with(READ.with("Cluster", "a\nb\nc")), PAY.with(READ.with("Cluster", "a\nB\nc"))))
                .containsExactly(
                        "changed Pay / Read (Consume)\n    Cluster:\n      @@ -1,3 +1,3 @@\n       a\n      -b\n      +B\n       c");
    }

    @Test
    void showsSecretsOnlyAsChanged() {
        Function<String, Flow> holding = secret -> Flow.of(
                Group.of(
                                "Pay",
                                ServiceSpec.of("A", "Database")
                                        .with("Password", secret)
                                        .with("URL", "jdbc:x?password=" + secret),
                                ServiceSpec.of("B", "Database").with("Password", "#{login}"))
                        .withParameterContext("P"),
                ParameterContext.of("P", Parameter.of("login", secret)));
        assertThat(diff(holding.apply("hunter2"), holding.apply("hunter3")))
                .containsExactly(
                        "changed the parameters of Pay\n    login: changed",
                        "changed Pay / A (Database)\n    URL: changed\n    Password: changed");
        assertThat(diff(Flow.of(PAY), holding.apply("hunter2")).toString())
                .contains("Password: set")
                .doesNotContain("hunter2");
    }
}
