package dev.millrace.flow.plan;

import dev.millrace.api.Service;

/** A controller service, with its place in the flow for messages. */
public record ServicePlan(String id, String path, Service service) {}
