package dev.millrace.stores.files;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFileId;

/**
 * Names for files that are being written. Each says which step on which node made it and in which process, so that the
 * step can clear away what a crash left behind, and nothing of anyone else's.
 */
public final class HiddenNames {
    private static final String PREFIX = ".millrace-";

    private final String ofStep;
    private final String ofProcess;

    public HiddenNames(Context context) {
        ofStep = PREFIX + Integer.toHexString(context.nodeId().hashCode()) + "-"
                + Integer.toHexString(context.id().hashCode()) + "-";
        ofProcess = ofStep + Long.toHexString(FlowFileId.next().epoch()) + "-";
    }

    /** Whether any Millrace made the name. */
    public static boolean isOne(String name) {
        return name.startsWith(PREFIX);
    }

    public String next() {
        return ofProcess + FlowFileId.next().serial();
    }

    public boolean isOfThisStep(String name) {
        return name.startsWith(ofStep);
    }

    public boolean isOfEarlierProcess(String name) {
        return isOfThisStep(name) && !name.startsWith(ofProcess);
    }
}
