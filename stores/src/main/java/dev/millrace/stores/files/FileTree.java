package dev.millrace.stores.files;

import java.io.IOException;
import java.util.Optional;

/**
 * A file system on a server. Each method throws {@link StoreException} if the server refuses, and
 * {@link OutageException} if it is away.
 *
 * @param <F> what the server tells of a file
 */
public interface FileTree<F extends RemoteFile> {
    interface Visitor<F> {
        void visit(F file) throws IOException;
    }

    /** Where the path is, for provenance and messages, with no secret. */
    String address(String path);

    Optional<F> find(String path) throws IOException;

    /** Goes through one folder, page by page. */
    void list(String folder, Visitor<F> visitor) throws IOException;

    /** Without {@code replace}, it is refused if the new name is taken. */
    void rename(String from, String to, boolean replace) throws IOException;

    /** Deletes a file, if there is one. */
    void delete(String path) throws IOException;
}
