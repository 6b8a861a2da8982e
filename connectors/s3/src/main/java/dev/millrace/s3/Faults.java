package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.HttpStatusCode;

/** Sorts the SDK's failures by what should happen next, and puts them into words. The SDK has tried three times by then. */
final class Faults {

    /** What is no fault of the FlowFile, although its status is 4xx. */
    private static final Set<String> PASSING = Set.of(
            "RequestTimeout",
            "RequestTimeTooSkewed",
            "ExpiredToken",
            "TokenRefreshRequired",
            "OperationAborted",
            "IncompleteBody",
            "BadDigest",
            "NoSuchUpload");

    private static final int NOT_IMPLEMENTED = 501;

    private Faults() {}

    /** @throws OutageException if it is not a refusal */
    static StoreException refusal(String action, RuntimeException fault, ClientSettings settings) {
        if (!(fault instanceof AwsServiceException answer)) {
            String message = "Cannot " + action + ": "
                    + sentence(fault instanceof SdkException sdk ? sdk.rawMessage() : fault.getMessage());
            if (isBrokenOff(fault)) throw new OutageException(message, fault);
            return new StoreException(StoreException.Kind.OTHER, message, fault);
        }
        String message = "Cannot " + action + ": " + describe(answer);
        if (willPass(answer)) throw new OutageException(message, fault);
        var kind = switch (answer.statusCode()) {
            case HttpStatusCode.NOT_FOUND -> StoreException.Kind.NOT_FOUND;
            case HttpStatusCode.UNAUTHORIZED, HttpStatusCode.FORBIDDEN -> StoreException.Kind.DENIED;
            default -> StoreException.Kind.OTHER;
        };
        return new StoreException(kind, message + advice(answer, kind, settings), fault);
    }

    /** The FlowFile with what S3 said. */
    static FlowFile describe(FlowFile file, StoreException refusal) {
        Throwable cause = requireNonNullElse(refusal.getCause(), refusal);
        FlowFile named = file.with(WritesRefusal.EXCEPTION, cause.getClass().getName());
        if (!(cause instanceof AwsServiceException answer))
            return named.without(
                    List.of(WritesRefusal.STATUS, WritesRefusal.CODE, WritesRefusal.MESSAGE, WritesRefusal.DETAILS));
        return named.with(WritesRefusal.STATUS, Integer.toString(answer.statusCode()))
                .with(WritesRefusal.CODE, answer.awsErrorDetails().errorCode())
                .with(WritesRefusal.MESSAGE, answer.awsErrorDetails().errorMessage())
                .with(
                        WritesRefusal.DETAILS,
                        "{RequestId=" + answer.requestId() + ", HostId=" + answer.extendedRequestId() + "}");
    }

    private static boolean isBrokenOff(Throwable fault) {
        for (Throwable link = fault; link != null; link = link.getCause()) {
            if (link instanceof IOException
                    || link instanceof XMLStreamException
                    || link instanceof AbortedException
                    || link instanceof RetryableException
                    || link instanceof OutageException) return true;
        }
        return false;
    }

    private static boolean willPass(AwsServiceException answer) {
        int status = answer.statusCode();
        // A status of 200 is an error in the body of a long answer.
        boolean isServers = status == HttpStatusCode.OK
                || (status >= HttpStatusCode.INTERNAL_SERVER_ERROR && status != NOT_IMPLEMENTED);
        return isServers
                || status == HttpStatusCode.REQUEST_TIMEOUT
                || answer.isThrottlingException()
                || PASSING.contains(code(answer));
    }

    private static String describe(AwsServiceException answer) {
        String message = answer.awsErrorDetails().errorMessage();
        String said = ("the store answered " + answer.statusCode() + " " + code(answer)).strip() + ".";
        return message == null ? said : said + " " + sentence(message);
    }

    private static String advice(AwsServiceException answer, StoreException.Kind kind, ClientSettings settings) {
        if (kind == StoreException.Kind.DENIED) {
            return settings.isAnonymous()
                    ? " The request was anonymous: set \"AWS Credentials Provider Service\"."
                    : " Check the credentials, and what they may do.";
        }
        if (kind == StoreException.Kind.NOT_FOUND) return " Check the names of the bucket and the object.";
        boolean isElsewhere = answer.statusCode() == HttpStatusCode.MOVED_PERMANENTLY
                || code(answer).equals("AuthorizationHeaderMalformed");
        return answer.awsErrorDetails()
                .sdkHttpResponse()
                .firstMatchingHeader("x-amz-bucket-region")
                .filter(region -> isElsewhere)
                .map(region -> " Set \"" + ClientSettings.REGION + "\" to " + region + ".")
                .orElse("");
    }

    private static String code(AwsServiceException answer) {
        return requireNonNullElse(answer.awsErrorDetails().errorCode(), "");
    }

    private static String sentence(@Nullable String text) {
        return text != null && text.endsWith(".") ? text : text + ".";
    }
}
