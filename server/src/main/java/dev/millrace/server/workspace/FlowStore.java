package dev.millrace.server.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.store.DataFolder;
import dev.millrace.flow.yaml.YamlFile;
import dev.millrace.server.http.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the flow's file and the state beside it in step with the engine, whenever the process dies.
 *
 * <p>An edit is {@linkplain #stage staged} before the engine gets it, and {@linkplain #commit committed} afterwards. If
 * the process dies in between, data may wait in the queues of either flow, so the next one offers the edit to the engine
 * again. That takes it unless it would strand data, and then it had not taken it before either.
 */
final class FlowStore {
    static final String STATE = "state.json";
    private static final String STAGED = "staged.json";

    private final Path folder;
    private final SharedFile file;
    private final StoredState.@Nullable Source source;
    private final SecretBox box;

    /** Of the file as it was last read or written here. */
    private String diskHash = "";

    FlowStore(Path folder, Path file, StoredState.@Nullable Source source, SecretBox box) {
        this.folder = folder;
        this.file = new SharedFile(file);
        this.source = source;
        this.box = box;
    }

    /** An edit that was staged and never committed. */
    record Interrupted(YamlFile file, StoredState state) {}

    Path path() {
        return file.path();
    }

    /** The content of the file, with the hash by which {@link #stage} may be told that it has been seen. */
    record Read(YamlFile yaml, String hash) {}

    Read read() {
        byte[] content = file.read();
        return new Read(YamlFile.of(file.path(), content), SharedFile.hash(content));
    }

    byte[] content() {
        return file.read();
    }

    /** Whether the file has exactly this content now. */
    boolean holds(byte[] content) {
        try {
            return file.hash().equals(SharedFile.hash(content));
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Takes this to be what the file holds, and so allows that to be replaced. */
    void accept(String hash) {
        diskHash = hash;
    }

    String accepted() {
        return diskHash;
    }

    /** The state that goes with the file: that of a staged edit, if the file has got its text already. */
    @Nullable
    StoredState recover(@Nullable StoredState state) throws IOException {
        StoredState staged = StoredState.read(folder.resolve(STAGED));
        return staged != null && staged.textHash().equals(file.hash()) ? staged : state;
    }

    Optional<Interrupted> interrupted(StoredState state) throws IOException {
        StoredState staged = StoredState.read(folder.resolve(STAGED));
        if (staged == null
                || staged.revision() <= state.revision()
                || !state.textHash().equals(file.hash())) return Optional.empty();
        return file.draft(staged.textHash()).map(content -> new Interrupted(YamlFile.of(file.path(), content), staged));
    }

    /** Makes an edit durable without giving it effect. One that leaves the file as it is needs no staging. */
    void stage(Snapshot next) throws IOException {
        byte[] content = next.text().getBytes(UTF_8);
        String hash = SharedFile.hash(content);
        checkUntouched();
        if (hash.equals(diskHash)) return;
        file.writeDraft(content);
        stateOf(next, hash).write(folder.resolve(STAGED));
    }

    void commit(Snapshot next) throws IOException {
        String hash = SharedFile.hash(next.text().getBytes(UTF_8));
        if (hash.equals(diskHash)) {
            remember(next);
            return;
        }
        checkUntouched();
        file.takeDraft();
        diskHash = hash;
        Files.move(folder.resolve(STAGED), folder.resolve(STATE), StandardCopyOption.ATOMIC_MOVE);
        DataFolder.sync(folder);
    }

    void discard() throws IOException {
        if (Files.deleteIfExists(folder.resolve(STAGED))) DataFolder.sync(folder);
        file.dropDraft();
    }

    /** Saves all but the text. */
    void remember(Snapshot snapshot) throws IOException {
        stateOf(snapshot, diskHash).write(folder.resolve(STATE));
    }

    private void checkUntouched() throws IOException {
        if (file.hash().equals(diskHash)) return;
        throw Refusal.conflict(file.path() + " has changed on disk since the server read it, and is not overwritten."
                + " Reload the flow to run what the file says, or put the file back as it was.");
    }

    private StoredState stateOf(Snapshot snapshot, String textHash) throws IOException {
        return new StoredState(
                StoredState.FORMAT,
                snapshot.revision(),
                source,
                snapshot.flow().root().name(),
                textHash,
                snapshot.running().stream().sorted().toList(),
                snapshot.disabledServices().stream().sorted().toList(),
                box.seal(snapshot.version().secrets()));
    }
}
