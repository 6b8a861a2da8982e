package dev.millrace.stores.files;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Choice;

/** How much the bulletin about a FlowFile that is turned away matters. */
public enum Level {
    /** The same as DEBUG. */
    @Choice("TRACE")
    TRACE,
    /** Detail for finding faults. */
    @Choice("DEBUG")
    DEBUG,
    /** The ordinary course of things. */
    @Choice("INFO")
    INFO,
    /** Something to look into. */
    @Choice("WARN")
    WARN,
    /** Something went wrong. */
    @Choice("ERROR")
    ERROR,
    /** The same as ERROR. */
    @Choice("FATAL")
    FATAL,
    /** No bulletin. */
    @Choice("NONE")
    NONE;

    /** Sends a FlowFile on, penalized, with the reason in a bulletin of this level. */
    public void turnAway(Route route, FlowFile file, String reason, Output out, Context context) {
        if (this == ERROR || this == FATAL) {
            out.failPenalized(route, file, reason);
            return;
        }
        if (this != NONE) context.report(this == TRACE ? Severity.DEBUG : Severity.valueOf(name()), reason);
        out.sendPenalized(route, file.with(Output.FAILURE_REASON, reason));
    }
}
