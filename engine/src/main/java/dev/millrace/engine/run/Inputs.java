package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The inputs of one call, and which of them the step has accounted for. */
final class Inputs {
    int count;
    List<FlowFile> files;

    private final FlowFileId start = FlowFileId.next();
    private final BitSet accounted = new BitSet();
    private @Nullable Map<FlowFileId, Integer> positions;
    private int cursor;

    Inputs(List<FlowFile> files) {
        this.files = files;
        this.count = files.size();
    }

    /** The position of the input that the FlowFile is, or is a child of; -1 for any other. */
    int originOf(FlowFile file) {
        // An older FlowFile may be an input itself, beside its parent.
        boolean isNew = file.id().epoch() == start.epoch() && file.id().serial() > start.serial();
        // Steps nearly always go through their inputs in order.
        for (int index = cursor; index < Math.min(cursor + 2, files.size()); index++) {
            FlowFileId id = files.get(index).id();
            if (id.equals(file.id()) || (isNew && id.equals(file.lineage().parent()))) {
                cursor = index;
                return index;
            }
        }
        if (files.isEmpty()) return -1;
        int found = positions()
                .getOrDefault(file.id(), positions().getOrDefault(file.lineage().parent(), -1));
        if (found >= 0) cursor = found;
        return found;
    }

    /** Returns false if it had been accounted for already. */
    boolean account(int index) {
        int open = accounted.get(index) ? twinOf(index) : index;
        if (open >= 0) accounted.set(open);
        return open >= 0;
    }

    /** A balanced connection may deliver a FlowFile twice, so that two inputs have one id. */
    private int twinOf(int index) {
        FlowFileId id = files.get(index).id();
        if (positions().size() == files.size()) return -1;
        for (int open = accounted.nextClearBit(0); open < files.size(); open = accounted.nextClearBit(open + 1)) {
            if (files.get(open).id().equals(id)) return open;
        }
        return -1;
    }

    private Map<FlowFileId, Integer> positions() {
        if (positions == null) {
            positions = HashMap.newHashMap(files.size());
            for (int index = 0; index < files.size(); index++)
                positions.put(files.get(index).id(), index);
        }
        return positions;
    }

    /** Ends the inputs after those that are accounted for. Returns false if there are none. */
    boolean leaveRest() {
        if (accounted.isEmpty()) return false;
        count = accounted.length();
        files = files.subList(0, count);
        positions = null;
        return true;
    }

    /** Lets go of the FlowFiles, since a call's books last as long as its run. */
    void forget() {
        files = List.of();
        positions = null;
    }

    void requireAllAccounted() {
        int missing = accounted.nextClearBit(0);
        if (missing < files.size()) {
            throw new IllegalStateException("The step neither sent, dropped nor kept " + files.get(missing));
        }
    }
}
