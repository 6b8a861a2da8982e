package dev.millrace.sql;

import dev.millrace.api.setting.Choice;

/** What happens when a column that must have a value has no field. */
public enum MissingColumns {
    /** The statement is run without it. */
    @Choice("Ignore Unmatched Columns")
    IGNORE,
    /** The statement is run without it, and a bulletin says so. */
    @Choice(value = "Warn on Unmatched Columns", formerly = "Warning Unmatched Columns")
    WARN,
    /** The FlowFile goes to failure. */
    @Choice("Fail on Unmatched Columns")
    FAIL
}
