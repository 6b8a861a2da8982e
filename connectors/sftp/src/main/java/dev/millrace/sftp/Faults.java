package dev.millrace.sftp;

import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Objects;
import java.util.Optional;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;

/** Sorts what SSHD throws into refusals and outages. */
final class Faults {
    private Faults() {}

    /** The refusal that the fault is, or nothing if the server is away or full. */
    static Optional<StoreException> refusal(String what, IOException fault) {
        if (!(fault instanceof SftpException answer)) return Optional.empty();
        return switch (answer.getStatus()) {
            case SftpConstants.SSH_FX_NO_SUCH_FILE, SftpConstants.SSH_FX_NO_SUCH_PATH ->
                Optional.of(
                        new StoreException(StoreException.Kind.NOT_FOUND, what + ": No such file or folder.", fault));
            case SftpConstants.SSH_FX_PERMISSION_DENIED, SftpConstants.SSH_FX_WRITE_PROTECT ->
                Optional.of(new StoreException(StoreException.Kind.DENIED, what + ": Permission denied.", fault));
            case SftpConstants.SSH_FX_NO_CONNECTION,
                    SftpConstants.SSH_FX_CONNECTION_LOST,
                    SftpConstants.SSH_FX_NO_SPACE_ON_FILESYSTEM,
                    SftpConstants.SSH_FX_QUOTA_EXCEEDED -> Optional.empty();
            default ->
                Optional.of(new StoreException(
                        StoreException.Kind.OTHER,
                        "%s: The server says \"%s\".".formatted(what, answer.getMessage()),
                        fault));
        };
    }

    /** SSHD's own messages name its classes and futures; the first cause says it more plainly. */
    static String reason(Throwable fault) {
        Throwable cause = fault.getCause();
        if (cause != null) return reason(cause);
        if (fault instanceof UnresolvedAddressException) return "No host has that name";
        return Objects.requireNonNullElse(fault.getMessage(), fault.getClass().getSimpleName());
    }
}
