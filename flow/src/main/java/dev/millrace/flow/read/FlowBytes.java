package dev.millrace.flow.read;

import dev.millrace.api.setting.DataSize;
import dev.millrace.flow.model.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Gets the bytes of a flow's file, or says why not. */
public final class FlowBytes {
    private FlowBytes() {}

    /** @param place what a message blames */
    public static byte[] read(Path file, Location place) {
        if (Files.isDirectory(file))
            throw new UnreadableFlowException(place, "this is a folder. Name the flow's file.");
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(FlowReader.MAX_BYTES + 1);
            checkSize(content, place);
            return content;
        } catch (NoSuchFileException e) {
            throw new UnreadableFlowException(place, "there is no such file.");
        } catch (AccessDeniedException e) {
            throw new UnreadableFlowException(place, "this user may not read the file.");
        } catch (IOException e) {
            throw new UnreadableFlowException(place, "the file cannot be read: " + e.getMessage());
        }
    }

    /** The limit of size applies to what comes out. */
    public static byte[] gunzip(byte[] packed, Location place) {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
            byte[] content = in.readNBytes(FlowReader.MAX_BYTES + 1);
            checkSize(content, place);
            return content;
        } catch (IOException e) {
            throw new UnreadableFlowException(place, "the gzip file is damaged or cut short. Copy it again.");
        }
    }

    static void checkSize(byte[] content, Location place) {
        if (content.length <= FlowReader.MAX_BYTES) return;
        throw new UnreadableFlowException(
                place,
                "the file is larger than " + new DataSize(FlowReader.MAX_BYTES)
                        + ", which is the limit. Split the flow.");
    }
}
