package dev.millrace.parquet;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import java.util.Objects;

/** Says what is wrong with a file. parquet-java reports malformed bytes with exceptions of every kind. */
final class Damage {
    private Damage() {}

    static BadDataException in(String place, String problem) {
        return new BadDataException(message(place, problem));
    }

    /** What to throw for a failure to decode. A damaged length shows as an array that the heap cannot hold. */
    static RuntimeException in(String place, Throwable failure) {
        if (failure instanceof BadDataException || failure instanceof OutageException)
            return (RuntimeException) failure;
        if (failure instanceof OutOfMemoryError) {
            return new BadDataException(
                    "the Parquet file needs more memory than there is, in " + place
                            + ". Unless it is damaged, give Millrace a larger heap.",
                    failure);
        }
        Throwable cause = failure;
        while (cause.getCause() != null) cause = cause.getCause();
        String said =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        // Some messages go on to print the whole schema or footer.
        String problem = said.split("\\{| Struct: ", 2)[0].strip();
        return new BadDataException(message(place, "it cannot be decoded (" + problem + ")"), failure);
    }

    private static String message(String place, String problem) {
        return "the Parquet file is damaged in " + place + ": " + problem + ". Get a sound copy of it.";
    }
}
