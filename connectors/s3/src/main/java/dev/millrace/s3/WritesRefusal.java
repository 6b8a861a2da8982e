package dev.millrace.s3;

import dev.millrace.api.setting.Writes;

/** The attributes of a FlowFile that S3 has refused. */
interface WritesRefusal {
    /** On failure, the class of the SDK's exception. */
    @Writes
    String EXCEPTION = "s3.exception";

    /** On failure, the HTTP status. */
    @Writes
    String STATUS = "s3.statusCode";

    /** On failure, S3's name for the error, such as {@code NoSuchKey}. */
    @Writes
    String CODE = "s3.errorCode";

    /** On failure, S3's message. */
    @Writes
    String MESSAGE = "s3.errorMessage";

    /** On failure, the ids of the request that AWS's support asks for. */
    @Writes
    String DETAILS = "s3.additionalDetails";
}
