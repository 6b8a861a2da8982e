package dev.millrace.sql;

import dev.millrace.api.setting.Choice;

/** What happens to a field that has no column. */
public enum ExtraFields {
    /** It is left out. */
    @Choice("Ignore Unmatched Fields")
    IGNORE,
    /** The FlowFile goes to failure. */
    @Choice(value = "Fail on Unmatched Fields", formerly = "Fail")
    FAIL
}
