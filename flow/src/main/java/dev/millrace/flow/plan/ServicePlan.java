package dev.millrace.flow.plan;

import dev.millrace.api.Service;
import java.util.List;

/**
 * A controller service, with its place in the flow for messages.
 *
 * @param uses the services that must start before it
 */
public record ServicePlan(String id, String path, Service service, List<Service> uses) {}
