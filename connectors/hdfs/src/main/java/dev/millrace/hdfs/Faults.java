package dev.millrace.hdfs;

import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.OutageException;
import dev.millrace.stores.StoreException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIOException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/** Sorts what Hadoop throws. Only what is known to be about one file is a refusal; safe mode, quotas and the rest pass. */
final class Faults {
    /** The name node's refusals that the client does not unwrap. */
    private static final Pattern REMOTE_REFUSALS = Pattern.compile(
            "PathComponentTooLong|InvalidPath|IllegalArgument|PathIsNotDirectory|ParentNotDirectory|FileAlreadyExists|SnapshotAccessControl");

    private Faults() {}

    /** @throws OutageException unless it is a refusal */
    static StoreException sorted(String what, Exception fault) {
        // A broken stream throws the same exception again as it is closed, which Java refuses to add to itself.
        if (fault instanceof IllegalArgumentException && fault.getCause() instanceof IOException cause)
            return sorted(what, cause);
        String message = what + ": " + reason(fault) + ".";
        if (message.contains("SIMPLE authentication is not enabled"))
            throw new MisconfiguredException(message + " " + HadoopSettings.NO_KERBEROS, fault);
        StoreException.Kind kind = switch (fault) {
            case FileNotFoundException e -> StoreException.Kind.NOT_FOUND;
            case AccessControlException e -> StoreException.Kind.DENIED;
            case FileAlreadyExistsException e -> StoreException.Kind.OTHER;
            case ParentNotDirectoryException e -> StoreException.Kind.OTHER;
            case PathIOException e -> StoreException.Kind.OTHER;
            case ChecksumException e -> StoreException.Kind.OTHER;
            case IllegalArgumentException e -> StoreException.Kind.OTHER;
            case RemoteException e
            when REMOTE_REFUSALS.matcher(e.getClassName()).find() -> StoreException.Kind.OTHER;
            default -> throw new OutageException(message, fault);
        };
        return new StoreException(kind, message, fault);
    }

    /** The name node's messages go on with its stack trace. */
    static String reason(Exception fault) {
        String message =
                Objects.requireNonNullElse(fault.getMessage(), fault.getClass().getSimpleName());
        return message.lines().findFirst().orElse("").replaceFirst("[.\\s]+$", "");
    }
}
