package dev.millrace.cluster.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.UUID;
import org.apache.kafka.common.config.TopicConfig;

/**
 * One of a cluster's topics.
 *
 * @param suffix what follows the cluster's name and a dot
 */
public record Topic(String suffix, int partitions, Map<String, String> settings) {
    private static final Map<String, String> TRIMMED_BY_HAND = Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.RETENTION_BYTES_CONFIG,
            "-1",
            TopicConfig.SEGMENT_BYTES_CONFIG,
            String.valueOf(64 << 20));
    private static final Map<String, String> FLEETING = Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG, "600000",
            TopicConfig.SEGMENT_MS_CONFIG, "600000");

    /** A partition for each shared document. */
    public static final Topic DOCUMENTS = new Topic("documents", 8, TRIMMED_BY_HAND);

    /** Always empty: whoever is assigned its partition is the primary. */
    public static final Topic MEMBERS = new Topic("members", 1, FLEETING);

    public static final Topic STATE = new Topic(
            "state",
            1,
            Map.of(
                    TopicConfig.CLEANUP_POLICY_CONFIG,
                    TopicConfig.CLEANUP_POLICY_COMPACT,
                    TopicConfig.SEGMENT_BYTES_CONFIG,
                    String.valueOf(16 << 20)));
    public static final Topic CALLS = new Topic("calls", 1, FLEETING);
    public static final Topic ANSWERS = new Topic("answers", 16, FLEETING);
    public static final Topic HANDOVER = new Topic("handover", 1, TRIMMED_BY_HAND);

    /** Divides evenly among 1 to 6, 10, 12, 15, 20, 30 and 60 nodes. */
    private static final int BALANCED_PARTITIONS = 60;

    public static Topic balanced(String connectionId) {
        return new Topic(
                "queue." + UUID.nameUUIDFromBytes(connectionId.getBytes(UTF_8)), BALANCED_PARTITIONS, TRIMMED_BY_HAND);
    }
}
