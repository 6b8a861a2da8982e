package dev.millrace.processors.file;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;

/** Goes through the plain files of a folder, following links. A subfolder that may not be read is reported and left out. */
public final class FolderWalk extends SimpleFileVisitor<Path> {
    public interface Visitor {
        void visit(Path file, BasicFileAttributes facts) throws IOException;
    }

    private final Path root;
    private final Context context;
    private final Visitor visitor;

    private FolderWalk(Path root, Context context, Visitor visitor) {
        this.root = root;
        this.context = context;
        this.visitor = visitor;
    }

    /** @throws OutageException if the folder cannot be listed to its end */
    public static void through(Path root, boolean recurse, Context context, Visitor visitor) {
        try {
            Files.walkFileTree(
                    root,
                    Set.of(FileVisitOption.FOLLOW_LINKS),
                    recurse ? Integer.MAX_VALUE : 1,
                    new FolderWalk(root, context, visitor));
        } catch (IOException e) {
            throw new OutageException("Cannot list " + root + ": " + FileErrors.reason(e) + ".", e);
        }
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes facts) throws IOException {
        if (facts.isRegularFile()) visitor.visit(file, facts);
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path path, IOException cause) throws IOException {
        if (path.equals(root)) throw cause;
        if (cause instanceof AccessDeniedException) {
            context.report(Severity.WARN, "Cannot list " + path + ": Permission denied. It is left out.");
        } else if (!(cause instanceof NoSuchFileException || cause instanceof FileSystemLoopException)) {
            throw cause;
        }
        return FileVisitResult.CONTINUE;
    }
}
