package dev.millrace.flow.read;

import dev.millrace.api.setting.DataSize;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads flow files. Whether the flow is valid is for the planner to say. */
public final class FlowReader {
    static final int MAX_BYTES = 64 << 20;
    static final String HOW_TO_EXPORT =
            "In NiFi, right-click the process group and choose \"Download flow definition\".";

    private FlowReader() {}

    /**
     * Reads a NiFi flow definition.
     *
     * @throws UnreadableFlowException if the file is missing, damaged, past a limit or no flow definition
     */
    public static Flow read(Path file) {
        var whole = new Location(file.toString(), 0);
        if (Files.isDirectory(file))
            throw new UnreadableFlowException(whole, "this is a folder. Name the flow's file.");
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in.readNBytes(MAX_BYTES + 1));
        } catch (NoSuchFileException e) {
            throw new UnreadableFlowException(whole, "there is no such file.");
        } catch (AccessDeniedException e) {
            throw new UnreadableFlowException(whole, "this user may not read the file.");
        } catch (IOException e) {
            throw new UnreadableFlowException(whole, "the file cannot be read: " + e.getMessage());
        }
    }

    /** As {@link #read(Path)}, for content from elsewhere. The name appears in messages. */
    public static Flow read(String name, byte[] content) {
        var whole = new Location(name, 0);
        if (content.length > MAX_BYTES) {
            throw new UnreadableFlowException(
                    whole,
                    "the file is larger than " + new DataSize(MAX_BYTES) + ", which is the limit. Split the flow.");
        }
        if (content.length > 0 && content[0] == '<') {
            throw new UnreadableFlowException(whole, "this is XML, not a flow definition in JSON. " + HOW_TO_EXPORT);
        }
        return NifiDefinition.flow(TreeParser.json(name, content));
    }
}
