package dev.millrace.http;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.SettingException;

/** Keeps a header one header. Messages never quote a value, which may be a credential. */
public final class HeaderText {
    private static final String PUNCTUATION = "!#$%&'*+-.^_`|~";

    private HeaderText() {}

    /** Whether it can be the name of a header or a method. */
    public static boolean isToken(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > '~' || !(Character.isLetterOrDigit(c) || PUNCTUATION.indexOf(c) >= 0)) return false;
        }
        return !text.isEmpty();
    }

    /** Refuses a property whose name is to be that of a header, and cannot be. */
    public static void checkProperty(String name) {
        if (!isToken(name)) {
            throw new SettingException(
                    name,
                    "there is no such setting, and it cannot be the name of a header, which has only letters, digits and "
                            + PUNCTUATION + ". Correct the name.");
        }
    }

    /** @throws BadDataException if the name is not one, or the value could end the header */
    public static void check(String name, String value) {
        if (!isToken(name)) {
            throw new BadDataException("The attribute \"" + name.replaceAll("\\p{Cntrl}", "?")
                    + "\" cannot be sent, since that is not a header's name. Narrow the pattern that selects it.");
        }
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            if ((c < ' ' && c != '\t') || c == 0x7F) {
                throw unfit(name, "a line break or another control character", i);
            }
        }
    }

    /** As {@link #check}, for a request: servers do not agree on what other bytes mean. */
    public static void checkAscii(String name, String value) {
        check(name, value);
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) > '~') throw unfit(name, "a character that is not ASCII", i);
        }
    }

    private static BadDataException unfit(String name, String what, int index) {
        return new BadDataException("The value for the header \"" + name + "\" has " + what + " at position "
                + (index + 1) + ". Remove it, or encode the value, for example with urlEncode().");
    }
}
