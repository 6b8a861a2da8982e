package dev.millrace.api.record;

import dev.millrace.api.BadDataException;

/** A value that is not of the type asked for. Whoever knows where the value stood adds that, from the inside out. */
public final class MismatchException extends BadDataException {
    private static final long serialVersionUID = 1;

    private final String path;
    private final String problem;

    /** The problem is a predicate, then advice: {@code is "x", which is not an int. Correct the value.} */
    public MismatchException(String problem) {
        this("", problem);
    }

    private MismatchException(String path, String problem) {
        super((path.isEmpty() ? "the value " : "field \"" + path + "\" ") + problem);
        this.path = path;
        this.problem = problem;
    }

    /** For a null or missing value in a field that does not allow one. */
    public static MismatchException required(String field) {
        return new MismatchException(
                field, "has no value, but the schema requires one. Supply it, or make the field nullable.");
    }

    /** The same fault, seen from the record or map that holds the named field. */
    public MismatchException inField(String name) {
        return new MismatchException(name + rest(), problem);
    }

    /** The same fault, seen from the list that holds the element. */
    public MismatchException inElement(int index) {
        return new MismatchException("[" + index + "]" + rest(), problem);
    }

    /** The finished error, for a place such as {@code line 12} or {@code record 3}. */
    public BadDataException at(String place) {
        return new BadDataException(place + ", " + getMessage(), this);
    }

    private String rest() {
        return path.isEmpty() || path.startsWith("[") ? path : "/" + path;
    }
}
