package dev.millrace.sftp;

import static java.util.Objects.requireNonNull;

import dev.millrace.stores.StoreException;
import dev.millrace.stores.files.PathText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The folders that one listing has entered, by where they really are, so that links lead it in no circles. */
final class Visits {
    private final SftpTree tree;
    private final Map<String, String> realPaths = new HashMap<>();
    private final Set<String> entered = new HashSet<>();
    private final String root;

    Visits(SftpTree tree, String root) {
        this.tree = tree;
        this.root = root;
    }

    /** Links are read here, since some servers leave them in what they call the real path. */
    boolean isFirst(SftpFile folder) throws StoreException {
        if (realPaths.isEmpty()) enter(root, tree.realPath(root));
        String parent = requireNonNull(realPaths.get(folder.folder().isEmpty() ? "/" : folder.folder()));
        String next = tree.linkTarget(folder.path()).orElse(folder.name());
        return enter(folder.path(), tree.realPath(next.startsWith("/") ? next : PathText.join(parent, next)));
    }

    private boolean enter(String path, String realPath) {
        realPaths.put(path, realPath);
        return entered.add(realPath);
    }
}
