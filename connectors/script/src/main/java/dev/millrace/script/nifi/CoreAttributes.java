package dev.millrace.script.nifi;

import java.util.Locale;

/** The names of the attributes that most FlowFiles have. */
public enum CoreAttributes {
    PATH,
    ABSOLUTE_PATH,
    FILENAME,
    UUID,
    PRIORITY,
    MIME_TYPE;

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
}
