package dev.millrace.api;

import java.util.Collection;
import java.util.Optional;

/** Finds what a mistyped name was meant to be, for "did you mean". */
public final class Spelling {
    private static final int MOST_EDITS = 4;
    private static final int LONGEST_NAME = 200;

    private Spelling() {}

    /** The known name that is fewest edits away, ignoring case, spaces and punctuation; empty if none is near. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        if (name.length() > LONGEST_NAME) return Optional.empty();
        String typed = letters(name);
        int fewest = Math.min(MOST_EDITS, typed.length() / 3) + 1;
        String nearest = null;
        for (String candidate : known) {
            String spelled = letters(candidate);
            if (Math.abs(spelled.length() - typed.length()) >= fewest) continue;
            int edits = edits(typed, spelled, fewest);
            if (edits < fewest) {
                fewest = edits;
                nearest = candidate;
            }
        }
        return Optional.ofNullable(nearest);
    }

    private static String letters(String name) {
        var kept = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (Character.isLetterOrDigit(name.charAt(i))) kept.append(Character.toLowerCase(name.charAt(i)));
        }
        return kept.toString();
    }

    /** Adding, removing or changing a letter is one edit, and so is swapping two neighbours. */
    private static int edits(String from, String to, int tooMany) {
        int[] twoBack = new int[0];
        int[] oneBack = new int[0];
        for (int i = 0; i <= from.length(); i++) {
            int[] row = new int[to.length() + 1];
            int least = i;
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    row[j] = i + j;
                    continue;
                }
                int change = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
                row[j] = Math.min(oneBack[j - 1] + change, Math.min(oneBack[j], row[j - 1]) + 1);
                boolean swapped = i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1);
                if (swapped) row[j] = Math.min(row[j], twoBack[j - 2] + 1);
                least = Math.min(least, row[j]);
            }
            if (least >= tooMany) return tooMany;
            twoBack = oneBack;
            oneBack = row;
        }
        return oneBack[to.length()];
    }
}
