package dev.millrace.processors.tail;

import dev.millrace.processors.file.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files beside a log, among which are those that it was rotated to. */
final class Rotations {
    /** @param isNamed whether the Rolling Filename Pattern matches it */
    private record Sibling(Path path, long modified, String identity, boolean isNamed) {}

    /** Oldest first. */
    private final List<Sibling> siblings = new ArrayList<>();

    Rotations(Path log, @Nullable String glob) throws IOException {
        Path folder = log.resolveSibling("");
        if (!Files.isDirectory(folder)) return;
        Predicate<Path> named = glob == null ? name -> false : matcher(glob, log);
        try (var entries = Files.newDirectoryStream(folder)) {
            for (Path path : entries) {
                BasicFileAttributes facts = path.equals(log) ? null : plainFile(path);
                if (facts == null) continue;
                siblings.add(new Sibling(
                        path,
                        facts.lastModifiedTime().toMillis(),
                        OpenLog.identity(facts),
                        named.test(path.getFileName())));
            }
        }
        siblings.sort(Comparator.comparingLong(Sibling::modified).thenComparing(Sibling::path));
    }

    static Predicate<Path> matcher(String glob, Path log) {
        String stem = FileNames.stem(log).replaceAll("[\\\\*?\\[{]", "\\\\$0");
        return log.getFileSystem().getPathMatcher("glob:" + glob.replace("${filename}", stem))::matches;
    }

    /** The file that was being read: renamed, or copied to a name that the pattern matches. */
    @Nullable
    OpenLog open(Bookmark mark) throws IOException {
        for (Sibling sibling : siblings) {
            boolean renamed = !mark.identity().isEmpty() && sibling.identity().equals(mark.identity());
            boolean copied = sibling.isNamed() && mark.position() > 0 && sibling.modified() >= mark.modified();
            if (!renamed && !copied) continue;
            OpenLog log = OpenLog.open(sibling.path());
            if (log == null) throw new OpenLog.Shifted();
            boolean continues = false;
            try {
                continues = log.continues(mark);
                if (continues) return log;
            } finally {
                if (!continues) log.close();
            }
        }
        return null;
    }

    /** Those that the pattern matches and that changed after this time, oldest first. */
    List<Path> after(long time) {
        return siblings.stream()
                .filter(sibling -> sibling.isNamed() && sibling.modified() > time)
                .map(Sibling::path)
                .toList();
    }

    private static @Nullable BasicFileAttributes plainFile(Path path) throws IOException {
        if (!Files.isRegularFile(path)) return null;
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            return null;
        }
    }
}
