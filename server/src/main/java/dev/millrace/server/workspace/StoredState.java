package dev.millrace.server.workspace;

import dev.millrace.engine.store.DataFolderException;
import dev.millrace.server.access.PrivateFiles;
import dev.millrace.server.http.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * What the data folder remembers of the flow, beside its text.
 *
 * @param source the file that the server was given
 * @param name the flow's, by which it is known again if its file has moved
 * @param textHash of the flow's YAML file, as the server last read or wrote it
 */
record StoredState(
        int format,
        long revision,
        @Nullable Source source,
        String name,
        String textHash,
        List<String> running,
        List<String> disabledServices,
        SecretBox.@Nullable Sealed secrets) {
    static final int FORMAT = 1;

    /** @param importedHash of its content, if it is from NiFi and the data folder has a copy in YAML */
    record Source(String path, @Nullable String importedHash) {}

    /** Null if there is no such file. */
    static @Nullable StoredState read(Path file) throws IOException {
        if (Files.notExists(file)) return null;
        try {
            var tree = Json.MAPPER.readTree(Files.readAllBytes(file));
            int format = tree.required("format").asInt();
            if (format == FORMAT) return Json.MAPPER.treeToValue(tree, StoredState.class);
            throw new DataFolderException(
                    file + " has format " + format + ", and this Millrace reads format " + FORMAT
                            + ". Use the release that wrote it, or a later one.",
                    null);
        } catch (JacksonException e) {
            throw new DataFolderException(file + " is damaged. Restore it from a backup.", e);
        }
    }

    void write(Path file) throws IOException {
        PrivateFiles.replace(file, Json.MAPPER.writeValueAsBytes(this));
    }
}
