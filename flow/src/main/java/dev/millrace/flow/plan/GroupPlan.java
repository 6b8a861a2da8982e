package dev.millrace.flow.plan;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A process group.
 *
 * @param parentId null for the root
 * @param stateless set on the outermost stateless group; those inside it belong to its runs
 * @param keepAllContent whether provenance keeps the content of every event here, whatever the rate
 */
public record GroupPlan(
        String id,
        String path,
        @Nullable String parentId,
        Admission admission,
        boolean batchOutput,
        @Nullable Stateless stateless,
        boolean keepAllContent) {

    /** NiFi's FlowFile Concurrency. */
    public enum Admission {
        UNBOUNDED,
        ONE_FLOWFILE,
        ONE_BATCH
    }

    /**
     * @param transactionSource the node whose position the sinks store, if the group is exactly once
     * @param transactionSinks the nodes that share that source's transaction
     * @param deadLetterTopic where its sources put what always makes it roll back
     */
    public record Stateless(
            Duration timeout,
            @Nullable String transactionSource,
            List<String> transactionSinks,
            @Nullable String deadLetterTopic) {}
}
