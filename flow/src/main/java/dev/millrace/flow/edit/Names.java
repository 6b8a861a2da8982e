package dev.millrace.flow.edit;

import java.util.function.Predicate;

/** Makes names and ids differ. */
final class Names {
    private Names() {}

    /** The stem, or else the first of "stem 2", "stem 3" and so on that is not taken. */
    static String free(String stem, Predicate<String> taken) {
        return free(stem, " ", taken);
    }

    static String free(String stem, String separator, Predicate<String> taken) {
        String name = stem;
        for (int count = 2; taken.test(name); count++) name = stem + separator + count;
        return name;
    }
}
