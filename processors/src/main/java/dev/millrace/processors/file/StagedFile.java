package dev.millrace.processors.file;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A file under its temporary name: written, then synced, then given its real name or discarded. */
final class StagedFile {
    /** The JDK copies each write to a native buffer of the same size, and keeps that buffer. */
    private static final int LARGEST_WRITE = 1 << 20;

    private final PutFile.Delivery delivery;
    private final Path temporary;
    private final FileChannel channel;
    private boolean released;

    StagedFile(PutFile.Delivery delivery, Path temporary) throws IOException {
        this.delivery = delivery;
        this.temporary = temporary;
        this.channel = FileChannel.open(temporary, CREATE_NEW, WRITE);
    }

    PutFile.Delivery delivery() {
        return delivery;
    }

    void write(Context context) throws IOException {
        delivery.metadata().restrict(temporary, context);
        Content content = delivery.file().content();
        OutputStream stream = Channels.newOutputStream(channel);
        long size = content.size();
        // Stored content streams itself, and is checked against its checksum only if read whole.
        long step = content.inMemory() && size > LARGEST_WRITE ? LARGEST_WRITE : size;
        for (long at = 0; at < size; at += step)
            content.slice(at, Math.min(step, size - at)).writeTo(stream);
        delivery.metadata().date(temporary, context);
    }

    void sync() throws IOException {
        try (channel) {
            channel.force(true);
        }
    }

    void replaceTarget() throws IOException {
        Files.move(temporary, delivery.target(), StandardCopyOption.ATOMIC_MOVE);
        released = true;
    }

    /**
     * Takes the real name if it is free. Linking tests and takes it in one step, which renaming cannot.
     *
     * @throws FileAlreadyExistsException if it is not
     */
    void claimTarget() throws IOException {
        try {
            Files.createLink(delivery.target(), temporary);
        } catch (FileAlreadyExistsException taken) {
            throw taken;
        } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
            Files.move(temporary, delivery.target());
            released = true;
        }
    }

    /** Removes the temporary name, if it is still there. */
    void release(Context context) {
        if (released) return;
        released = true;
        try {
            channel.close();
            Files.delete(temporary);
        } catch (IOException e) {
            context.report(
                    Severity.WARN, "Cannot remove the temporary file " + temporary + ": " + FileErrors.reason(e) + ".");
        }
    }
}
