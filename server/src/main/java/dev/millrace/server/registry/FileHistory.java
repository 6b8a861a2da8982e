package dev.millrace.server.registry;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** The versions of a branch's flows: the commits that changed their files, a merged pull request counting as one. */
final class FileHistory {
    private record Entry(FlowVersion version, ObjectId blob) {}

    private final GitBranch branch;
    private final Repository repository;
    private final Map<String, List<Entry>> byPath = new HashMap<>();
    private final SortedSet<String> present = new TreeSet<>();
    private @Nullable ObjectId head;

    FileHistory(GitBranch branch) {
        this.branch = branch;
        this.repository = branch.repository();
    }

    /** Reads the commits that are new. */
    void catchUp() throws IOException {
        try (var walk = new RevWalk(repository)) {
            var unread = new ArrayDeque<RevCommit>();
            ObjectId at = branch.head();
            while (at != null && !at.equals(head)) {
                RevCommit commit = walk.parseCommit(at);
                unread.push(commit);
                at = commit.getParentCount() == 0 ? null : commit.getParent(0);
            }
            if (at == null) {
                byPath.clear();
                present.clear();
                head = null;
            }
            for (RevCommit commit : unread) {
                read(commit, walk);
                head = commit.copy();
            }
        }
    }

    /** The commit up to which it has read. */
    @Nullable
    ObjectId head() {
        return head;
    }

    /** Of the flows that have not been deleted, in order. */
    List<String> paths() {
        return List.copyOf(present);
    }

    /** Oldest first. */
    List<FlowVersion> versions(String path) {
        return byPath.getOrDefault(path, List.of()).stream().map(Entry::version).toList();
    }

    byte[] content(String path, int version) throws IOException {
        try (InputStream in = repository
                .open(requireNonNull(byPath.get(path)).get(version - 1).blob())
                .openStream()) {
            // One more than the limit, so that the reader refuses it.
            return in.readNBytes(FlowReader.MAX_BYTES + 1);
        }
    }

    private void read(RevCommit commit, RevWalk walk) throws IOException {
        try (var files = new TreeWalk(repository)) {
            if (commit.getParentCount() == 0) files.addTree(new EmptyTreeIterator());
            else files.addTree(walk.parseCommit(commit.getParent(0)).getTree());
            files.addTree(commit.getTree());
            files.setRecursive(true);
            files.setFilter(TreeFilter.ANY_DIFF);
            while (files.next()) {
                String path = files.getPathString();
                if (files.getDepth() != 1 || !isFlow(path)) continue;
                if ((files.getRawMode(1) & FileMode.TYPE_MASK) == FileMode.TYPE_FILE)
                    add(path, commit, files.getObjectId(1));
                else present.remove(path);
            }
        }
    }

    private void add(String path, RevCommit commit, ObjectId blob) {
        List<Entry> entries = byPath.computeIfAbsent(path, unused -> new ArrayList<>());
        var version = new FlowVersion(
                entries.size() + 1,
                commit.getAuthorIdent().getName(),
                commit.getCommitterIdent().getWhenAsInstant(),
                commit.getFullMessage().strip(),
                commit.name());
        entries.add(new Entry(version, blob));
        present.add(path);
    }

    private static boolean isFlow(String path) {
        return path.endsWith(Coordinates.SUFFIX)
                && Stream.of(path.substring(0, path.length() - Coordinates.SUFFIX.length())
                                .split("/", -1))
                        .allMatch(Coordinates::isName);
    }
}
