package dev.millrace.server.cluster;

import dev.millrace.cluster.ClusterOptions;
import org.jspecify.annotations.Nullable;

/** @param name what people know this node by; null for its host's name and its port */
public record NodeOptions(ClusterOptions cluster, @Nullable String name) {}
