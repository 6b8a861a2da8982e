package dev.millrace.stores.files;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.stores.StoreException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;

/** Goes through the finished files of a tree that are within some limits. */
public final class TreeWalk<F extends RemoteFile> {
    /** Says which subfolders to go into. */
    public interface Gate<F> {
        boolean enters(F folder) throws IOException;
    }

    private final FileTree<F> tree;
    private final Limits limits;
    private final Context context;

    public TreeWalk(FileTree<F> tree, Limits limits, Context context) {
        this.tree = tree;
        this.limits = limits;
        this.context = context;
    }

    /** @throws OutageException if the root cannot be listed. A subfolder that is refused gives a warning. */
    public void through(String root, Gate<F> gate, FileTree.Visitor<F> visitor) throws IOException {
        Instant now = context.clock().instant();
        var waiting = new ArrayDeque<F>();
        FileTree.Visitor<F> sorter = file -> {
            if (file.isFolder()) waiting.add(file);
            else if (isWanted(file, now)) visitor.visit(file);
        };
        try {
            tree.list(root, sorter);
        } catch (StoreException e) {
            throw new OutageException(e.getMessage(), e);
        }
        while (!waiting.isEmpty()) {
            F folder = waiting.remove();
            try {
                if (gate.enters(folder)) tree.list(folder.path(), sorter);
            } catch (StoreException e) {
                if (e.kind() != StoreException.Kind.NOT_FOUND)
                    context.report(Severity.WARN, e.getMessage() + " The other folders are listed.");
            }
        }
    }

    private boolean isWanted(F file, Instant now) {
        Instant modified = Instant.ofEpochMilli(file.modified());
        return limits.accept(file.size(), modified, now)
                && limits.isOldEnough(modified, now)
                && !HiddenNames.isOne(file.name());
    }
}
