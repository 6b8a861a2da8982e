package dev.millrace.processors.file;

import dev.millrace.api.Context;
import dev.millrace.stores.files.HiddenNames;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@link HiddenNames} on the local disk. */
final class TemporaryNames {
    private final HiddenNames names;

    TemporaryNames(Context context) {
        names = new HiddenNames(context);
    }

    static boolean isTemporary(String name) {
        return HiddenNames.isOne(name);
    }

    Path next(Path folder) {
        return folder.resolve(names.next());
    }

    void removeLeftovers(Path folder) throws IOException {
        try (var entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (names.isOfEarlierProcess(entry.getFileName().toString())) Files.deleteIfExists(entry);
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
    }
}
