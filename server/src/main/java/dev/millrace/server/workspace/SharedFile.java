package dev.millrace.server.workspace;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.store.DataFolder;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.FlowBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/** The flow's YAML file, which others may change too. It is replaced by a draft that is written beside it. */
final class SharedFile {
    private final Path path;

    SharedFile(Path path) {
        this.path = path;
    }

    Path path() {
        return path;
    }

    byte[] read() {
        return FlowBytes.read(path, new Location(path.toString(), 0));
    }

    /** Empty text if there is no file. */
    String hash() throws IOException {
        return Files.exists(path) ? hash(Files.readAllBytes(path)) : "";
    }

    /** The draft's content, if there is one with this hash. */
    Optional<byte[]> draft(String hash) throws IOException {
        Path draft = draft();
        return Files.exists(draft)
                ? Optional.of(Files.readAllBytes(draft))
                        .filter(content -> hash(content).equals(hash))
                : Optional.empty();
    }

    void writeDraft(byte[] content) throws IOException {
        Path draft = draft();
        Files.deleteIfExists(draft);
        // A copy has the permissions of the original, so this also fails if that is read-only.
        if (Files.exists(path)) Files.copy(target(), draft, StandardCopyOption.COPY_ATTRIBUTES);
        Files.write(draft, content);
        DataFolder.sync(draft);
        DataFolder.sync(requireNonNull(draft.getParent()));
    }

    void takeDraft() throws IOException {
        Files.move(draft(), target(), StandardCopyOption.ATOMIC_MOVE);
        DataFolder.sync(requireNonNull(target().getParent()));
    }

    void dropDraft() throws IOException {
        if (Files.exists(draft())) Files.delete(draft());
    }

    static String hash(byte[] content) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** A link stays a link. */
    private Path target() throws IOException {
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    }

    private Path draft() throws IOException {
        Path target = target();
        return target.resolveSibling("." + target.getFileName() + ".draft");
    }
}
