package dev.millrace.records.csv;

import dev.millrace.api.setting.Choice;

/** Which values a writer puts in quotes. */
public enum Quoting {
    /** All of them. */
    @Choice(value = "ALL", label = "Quote All Values")
    ALL,
    /** Those that would be misread without, such as one that holds a separator. */
    @Choice(value = "MINIMAL", label = "Quote Minimal")
    MINIMAL,
    /** All but numbers. */
    @Choice(value = "NON_NUMERIC", label = "Quote Non-Numeric Values")
    NON_NUMERIC,
    /** None. Separators and line breaks in a value get the escape character instead. */
    @Choice(value = "NONE", label = "Do Not Quote Values")
    NONE
}
