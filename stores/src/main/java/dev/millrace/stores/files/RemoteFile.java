package dev.millrace.stores.files;

/** A file or folder of a {@link FileTree}. */
public interface RemoteFile {
    String path();

    boolean isFolder();

    long size();

    /** When it last changed, in milliseconds since 1970. */
    long modified();

    default String folder() {
        return PathText.folder(path());
    }

    default String name() {
        return PathText.name(path());
    }
}
