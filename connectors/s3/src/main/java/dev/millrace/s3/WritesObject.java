package dev.millrace.s3;

import dev.millrace.api.setting.Writes;

/** The attributes of a FlowFile that has been fetched or written. */
interface WritesObject {
    /** The bucket. */
    @Writes
    String BUCKET = "s3.bucket";

    /** The object's address. */
    @Writes
    String URL = "s3.url";

    /** Its ETag, without quotes. */
    @Writes
    String ETAG = "s3.etag";

    /** Its version, if the bucket keeps them. */
    @Writes
    String VERSION = "s3.version";

    /** When a lifecycle rule will delete it, in milliseconds since 1970. */
    @Writes
    String EXPIRY = "s3.expirationTime";

    /** That rule's id. */
    @Writes
    String EXPIRY_RULE = "s3.expirationTimeRuleId";

    /** How S3 has encrypted it: {@code AES256} or {@code aws:kms}. */
    @Writes
    String ALGORITHM = "s3.sseAlgorithm";

    /** Who keeps the key: {@code SSE_S3}, {@code SSE_KMS} or {@code SSE_C}. */
    @Writes
    String ENCRYPTION = "s3.encryptionStrategy";
}
