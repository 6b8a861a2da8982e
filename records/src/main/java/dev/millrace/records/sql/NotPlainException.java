package dev.millrace.records.sql;

/** The plain compiler is not sure of a query or a value, which leaves it to Calcite to run or to refuse. */
final class NotPlainException extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotPlainException() {
        super(null, null, false, false);
    }
}
