package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Lifecycle;
import dev.millrace.api.Service;
import dev.millrace.api.Severity;
import dev.millrace.api.Transaction;
import dev.millrace.engine.StartException;
import dev.millrace.flow.plan.Recipe;
import dev.millrace.flow.plan.ServicePlan;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;

/** Starts components when they are first needed, and closes them when they no longer are. For one thread at a time. */
final class Lifecycles {
    private final Facilities facilities;
    private final IdentityHashMap<Service, ServicePlan> planned = new IdentityHashMap<>();
    private final IdentityHashMap<Service, ComponentContext> contexts = new IdentityHashMap<>();
    private final Deque<Service> startedLastFirst = new ArrayDeque<>();
    private List<ServicePlan> services = List.of();

    Lifecycles(Facilities facilities) {
        this.facilities = facilities;
    }

    /** Each after those that it uses. */
    List<ServicePlan> services() {
        return services;
    }

    /** Takes another plan's services, and closes those that are not among them. Their users must be closed. */
    void adopt(List<ServicePlan> next) {
        services = next;
        facilities.services = next.stream().map(ServicePlan::service).toList();
        planned.clear();
        next.forEach(plan -> planned.put(plan.service(), plan));
        for (Iterator<Service> started = startedLastFirst.iterator(); started.hasNext(); ) {
            Service service = started.next();
            ServicePlan plan = planned.get(service);
            if (plan != null) {
                requireNonNull(contexts.get(service)).describe(plan.path(), Severity.WARN);
            } else {
                started.remove();
                close(service, requireNonNull(contexts.remove(service)));
            }
        }
    }

    /** @throws StartException if it, or one that it uses, cannot start */
    void start(ServicePlan plan) {
        if (contexts.containsKey(plan.service())) return;
        startAll(plan.uses());
        var context = new ComponentContext(facilities, plan.id(), plan.path(), Severity.WARN);
        start(plan.service(), context);
        contexts.put(plan.service(), context);
        startedLastFirst.push(plan.service());
    }

    /**
     * Starts nodes that run together, with their services and their transaction.
     *
     * @throws StartException if one cannot start
     */
    void start(List<Node> unit) {
        for (Node node : unit) {
            if (node.station.started || !node.plan.valid()) continue;
            Recipe recipe = node.plan.recipe();
            if (recipe != null) startAll(recipe.services());
            try {
                start(node.step, node.context);
            } catch (StartException e) {
                if (node.plan.recipe() != null) close(node.step, node.context);
                node.renewal.renew();
                throw e;
            }
            node.station.started = true;
        }
        LiveGroup scope = unit.getFirst().scope();
        if (scope != null) scope.joinTransaction();
    }

    /** Closes the steps of nodes that no run is using, downstream first, after their transactions. */
    void close(List<Node> nodes) {
        for (Node node : nodes) {
            LiveGroup scope = node.scope();
            Transaction transaction = scope == null ? null : scope.transaction;
            if (scope == null
                    || transaction == null
                    || !scope.transactionMembers().contains(node)) continue;
            scope.transaction = null;
            close(transaction, node.context);
        }
        for (Node node : nodes.reversed()) {
            if (node.station.started) close(node.step, node.context);
            node.station.started = false;
            node.station.terminated = false;
            node.station.hasPolled = false;
            node.context.gauges.clear();
        }
    }

    void close(AutoCloseable component, Context context) {
        try {
            component.close();
        } catch (Exception e) {
            facilities.bulletins().post(Severity.WARN, context.id(), context.path(), "It did not close cleanly: " + e);
        }
    }

    private void startAll(List<Service> needed) {
        for (Service service : needed) {
            ServicePlan plan = planned.get(service);
            // A test may have put another in its place.
            if (plan != null) start(plan);
        }
    }

    private static void start(Lifecycle component, Context context) {
        try {
            component.start(context);
        } catch (IOException | RuntimeException | LinkageError e) {
            throw new StartException(context.path() + " cannot start: " + Causes.describe(e), e);
        }
    }
}
