package dev.millrace.stores.files;

import java.util.regex.Pattern;

/** A file's nine permission bits. */
public record Mode(int bits) {
    private static final String RWX = "rwxrwxrwx";
    private static final Pattern FORM = Pattern.compile("0?[0-7]{3}|([r-][w-][x-]){3}");

    public static boolean isValid(String text) {
        return FORM.matcher(text).matches();
    }

    /** Reads {@code rw-r--r--} or {@code 644}. */
    public static Mode parse(String text) {
        if (!isValid(text)) {
            throw new IllegalArgumentException("\"" + text + "\" is not a permission such as rw-r--r-- or 644");
        }
        return new Mode(
                text.length() < RWX.length()
                        ? Integer.parseInt(text, 8)
                        : Integer.parseInt(text.replaceAll("[rwx]", "1").replace('-', '0'), 2));
    }

    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int i = 0; i < RWX.length(); i++) text.append((bits & (0400 >> i)) == 0 ? '-' : RWX.charAt(i));
        return text.toString();
    }
}
