package dev.millrace.sftp;

/** The server and the login do not accept each other, and trying again will not change that. */
final class SignInException extends Exception {
    private static final long serialVersionUID = 1;

    SignInException(String message, Throwable cause) {
        super(message, cause);
    }
}
