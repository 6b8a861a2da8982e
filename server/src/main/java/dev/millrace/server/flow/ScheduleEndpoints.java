package dev.millrace.server.flow;

import dev.millrace.flow.check.InvalidFlowException;
import dev.millrace.flow.check.Schedules;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Shows when a step would fire, while its schedule is being written. */
public final class ScheduleEndpoints implements Endpoints {
    private static final int SHOWN = 10;

    /** @param options a processor's options by name; those that say nothing about time are passed over */
    public record ScheduleDraft(Map<String, String> options) {}

    /** @param schedule its name; empty for a plain Run Schedule */
    public record FiringView(String schedule, Instant time) {}

    /** @param firings the first ones if the step were started now; none if it has no schedule */
    public record FiringList(List<FiringView> firings) {}

    private final Clock clock;

    public ScheduleEndpoints(Clock clock) {
        this.clock = clock;
    }

    @Override
    public void declare(Routes routes) {
        routes.post(
                        "/api/schedules/firings",
                        Role.VIEWER,
                        "When a step with these options would fire",
                        ScheduleDraft.class,
                        FiringList.class,
                        (request, draft) -> firings(draft))
                .changesNothing();
    }

    private FiringList firings(ScheduleDraft draft) {
        Options options = Options.DEFAULTS;
        for (Option<?> option : ProcessorSpec.OPTIONS)
            options = options.with(option, draft.options().getOrDefault(option.name(), option.defaultText()));
        try {
            return new FiringList(Schedules.timing(options).firingsFrom(clock.instant(), SHOWN).stream()
                    .map(firing -> new FiringView(firing.schedule(), firing.time()))
                    .toList());
        } catch (InvalidFlowException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }
}
