package dev.millrace.flow.plan;

import dev.millrace.api.Service;
import dev.millrace.api.Step;
import java.util.List;
import java.util.function.Supplier;

/**
 * How a step was made. A recipe is equal only to itself: two plans that share one have that step with the same
 * settings, so it can go on running from one to the next.
 */
public final class Recipe {
    private final Supplier<Step> maker;
    private final List<Service> services;

    public Recipe(Supplier<Step> maker, List<Service> services) {
        this.maker = maker;
        this.services = List.copyOf(services);
    }

    /** A new instance, to take the place of one that has been closed. */
    public Step make() {
        return maker.get();
    }

    /** All that the step needs, each after those that it uses. */
    public List<Service> services() {
        return services;
    }
}
