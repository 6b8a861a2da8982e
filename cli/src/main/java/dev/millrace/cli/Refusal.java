package dev.millrace.cli;

/** The command line asks for something that cannot be done. The message says what to do instead. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
        super(message);
    }
}
