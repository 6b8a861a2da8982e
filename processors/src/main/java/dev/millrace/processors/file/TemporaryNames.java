package dev.millrace.processors.file;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFileId;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Hidden names for files that are being written. Each says which step on which node made it and in which process, so
 * that the step can clear away what a crash left behind, and nothing of anyone else's.
 */
final class TemporaryNames {
    private static final String PREFIX = ".millrace-";

    private final String ofStep;
    private final String ofProcess;

    TemporaryNames(Context context) {
        ofStep = PREFIX + Integer.toHexString(context.nodeId().hashCode()) + "-"
                + Integer.toHexString(context.id().hashCode()) + "-";
        ofProcess = ofStep + Long.toHexString(FlowFileId.next().epoch()) + "-";
    }

    static boolean isTemporary(String name) {
        return name.startsWith(PREFIX);
    }

    Path next(Path folder) {
        return folder.resolve(ofProcess + FlowFileId.next().serial());
    }

    void removeLeftovers(Path folder) throws IOException {
        try (var entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (name.startsWith(ofStep) && !name.startsWith(ofProcess)) Files.deleteIfExists(entry);
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
    }
}
