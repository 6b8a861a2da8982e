package dev.millrace.http.server;

import org.eclipse.jetty.http.HttpStatus;

/** Ends a request with a status other than success. The caller is told the message. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    static Refusal noSuchPath() {
        return new Refusal(HttpStatus.NOT_FOUND_404, "Nothing listens on this path.");
    }

    static Refusal busy() {
        return unavailable("The flow can take no more now, and kept nothing of this request. Try again later.");
    }

    static Refusal rolledBack() {
        return unavailable("The flow could not finish with this request. Try again later.");
    }

    static Refusal expired() {
        return unavailable("The flow gave no answer in time. It may still finish with this request.");
    }

    private static Refusal unavailable(String message) {
        return new Refusal(HttpStatus.SERVICE_UNAVAILABLE_503, message);
    }
}
