package dev.millrace.flow.stateless;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import dev.millrace.api.setting.Writes;
import dev.millrace.flow.plan.StatelessHost;
import java.time.Duration;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs another flow, from a file, a URL or a registry, as one unit: all of a run succeeds, or all of it is rolled back. Each
 * incoming FlowFile enters by an input port and starts a run. With no incoming connection, the flow's own sources start
 * the runs, and one from Kafka to Kafka is exactly once.
 */
@Component(
        nifi = "org.apache.nifi.processors.stateless.ExecuteStateless",
        bundle = "nifi-stateless-processor-nar",
        routes = {
            "original: The input, once its run has succeeded.",
            "output: What reached the flow's output ports in a run that succeeded.",
            "failure: The input, unchanged, if its run reached a failure port or a step threw.",
            "timeout: The input, unchanged, if its run took too long."
        })
public final class ExecuteStateless implements StatelessHost {
    /** On output, the name of the port that the FlowFile reached. */
    @Writes
    static final String OUTPUT_PORT_NAME = "output.port.name";

    /** On failure, the name of the failure port that was reached, if one was. */
    @Writes
    static final String FAILURE_PORT_NAME = "failure.port.name";

    static final Route OUTPUT = new Route("output");
    static final String INPUT_PORT = "Input Port";
    static final String STORAGE = "Content Storage Strategy";
    static final String FAILURE_PORTS = "Failure Ports";
    static final String MAX_INPUT_SIZE = "Max Input FlowFile Size";

    private static final Route TIMEOUT = new Route("timeout");
    private static final String TIME_LIMIT = "Dataflow Timeout";

    /**
     * @param inputPort The input port that each incoming FlowFile enters by. It can be left out if the flow has only one.
     * @param failurePorts The output ports, separated by commas, that fail the run when data reaches them.
     * @param storage Whether the size of the input is limited. Either way content is held in memory while there is room, and
     *     on disk beyond that.
     * @param maxInputSize An incoming FlowFile that is larger goes to failure.
     * @param timeout How long a run may take.
     * @param maxFlowFiles Once a run has taken this many FlowFiles from its source, it takes no more to fill a bin.
     * @param maxSize Once a run has taken this much content from its source, it takes no more to fill a bin.
     * @param parameters Each further property sets the flow's parameter of that name. Mark it sensitive to give a secret.
     */
    @NoEffect(value = "NAR Directory", because = "The flow uses the components that Millrace has.")
    @NoEffect(
            value = {"Additional NAR Directories", "additional-nar-directories"},
            because = "The flow uses the components that Millrace has.")
    @NoEffect(value = "Work Directory", because = "Content spills to the data folder.")
    @NoEffect(
            value = "Stateless SSL Context Service",
            because = "There is no second engine to secure; components name their own.")
    @NoEffect(value = "Status Task Interval", because = "The flow's figures are shown with all others.")
    @Unsupported(value = "Krb5 Conf File", advice = "Put -Djava.security.krb5.conf=FILE in JAVA_OPTS instead.")
    public record Settings(
            @Include FlowAddress address,
            @Property(INPUT_PORT) @Nullable Expression<String> inputPort,
            @Property(FAILURE_PORTS) @Nullable String failurePorts,
            @Property(STORAGE) @Default("DISK") Storage storage,

            @Property(MAX_INPUT_SIZE) @Default("1 MB") @When(property = STORAGE, is = "HEAP")
            DataSize maxInputSize,

            @Property(value = TIME_LIMIT, environment = true) @Default("60 sec")
            Duration timeout,

            @Property(value = "Max Ingest FlowFiles", min = 1) @Nullable
            Long maxFlowFiles,

            @Property("Max Ingest Data Size") @Nullable DataSize maxSize,
            @Dynamic SequencedMap<String, String> parameters) {}

    public enum Storage {
        /** Input is limited by Max Input FlowFile Size. */
        @Choice("Store Content on Heap")
        HEAP,
        /** Input can be of any size. */
        @Choice("Store Content on Disk")
        DISK
    }

    final Settings settings;

    public ExecuteStateless(Settings settings) {
        if (settings.timeout().isZero())
            throw new SettingException(TIME_LIMIT, "no run can finish in no time. Set it to 60 sec, say.");
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.ORIGINAL, OUTPUT, Route.FAILURE, TIMEOUT);
    }

    /** The flow gets a copy of the input in the same run, so what is sent here counts only if all of that succeeds. */
    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) out.send(Route.ORIGINAL, file);
        out.count("Successful Invocations", batch.size());
    }

    @Override
    public void takeBack(FlowFile input, Failure failure, Output out) {
        if (failure.timedOut()) {
            out.fail(
                    TIMEOUT,
                    input,
                    "The run took longer than \"" + TIME_LIMIT + "\", "
                            + settings.timeout().toMillis() + " ms, and was rolled back.");
            return;
        }
        FlowFile marked = failure.cause() instanceof StatelessExit.Reached reached
                ? input.with(FAILURE_PORT_NAME, reached.port)
                : input;
        out.fail(marked, failure.reason());
        out.count("Failed Invocations", 1);
    }

    @Override
    public boolean mayTakeMore(long flowFiles, long bytes) {
        return (settings.maxFlowFiles() == null || flowFiles < settings.maxFlowFiles())
                && (settings.maxSize() == null || bytes < settings.maxSize().bytes());
    }
}
