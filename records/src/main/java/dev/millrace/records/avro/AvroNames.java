package dev.millrace.records.avro;

import java.util.Set;

/** Avro's rule for names: a letter or {@code _}, then letters, digits and {@code _}. */
final class AvroNames {
    private AvroNames() {}

    static boolean isLegal(String name) {
        return legal(name).equals(name);
    }

    /** The name with {@code _} in place of each character that is not allowed, which is what NiFi writes. */
    static String legal(String name) {
        if (name.isEmpty()) return "UNNAMED_FIELD";
        char[] letters = name.toCharArray();
        for (int i = 0; i < letters.length; i++) {
            boolean allowed = i == 0 ? Character.isLetter(letters[i]) : Character.isLetterOrDigit(letters[i]);
            if (!allowed) letters[i] = '_';
        }
        return new String(letters);
    }

    /** The name, numbered if it is taken; it is taken afterwards. */
    static String claim(String name, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(free); number++) free = name + "_" + number;
        return free;
    }

    static String withoutNamespace(String fullName) {
        return fullName.substring(fullName.lastIndexOf('.') + 1);
    }

    static String namespace(String fullName) {
        return fullName.substring(0, Math.max(0, fullName.lastIndexOf('.')));
    }
}
