package dev.millrace.engine.provenance;

import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param rollback why it was rolled back; null if it committed
 */
record Outcome(@Nullable String rollback) {}
