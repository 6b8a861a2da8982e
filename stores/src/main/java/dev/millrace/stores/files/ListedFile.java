package dev.millrace.stores.files;

import dev.millrace.stores.listing.Listed;

/** A file in a listing. It is known by its path, and has changed if its time or its size has. */
public interface ListedFile extends Listed {
    RemoteFile file();

    @Override
    default String key() {
        return file().path();
    }

    @Override
    default long modified() {
        return file().modified();
    }

    @Override
    default String version() {
        return Long.toString(file().size());
    }
}
