package dev.millrace.server;

import dev.millrace.server.access.PrivateFiles;
import dev.millrace.server.http.Json;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * How a command on this machine reaches the server of a data folder. The file is its owner's alone, and the token
 * dies with the server.
 *
 * @param fingerprint of the server's certificate, if it has one
 */
public record Contact(
        int format, URI url, String token, @Nullable String fingerprint) {
    private static final int FORMAT = 1;
    private static final String FILE = "server.json";

    /** Past the content, which a lock would hide on Windows. */
    private static final long LOCKED_BYTE = 1 << 20;

    public Contact(URI url, String token, @Nullable String fingerprint) {
        this(FORMAT, url, token, fingerprint);
    }

    /** Empty if no server runs there. The port of one that was killed may be someone else's by now. */
    public static Optional<Contact> find(Path dataFolder) throws IOException {
        Path path = dataFolder.resolve(FILE);
        try (FileChannel file = FileChannel.open(path)) {
            if (!isHeld(file)) return Optional.empty();
            Contact contact = Json.MAPPER.readValue(Channels.newInputStream(file), Contact.class);
            if (contact.format() == FORMAT) return Optional.of(contact);
            throw new IOException(path + " is from another release of Millrace. Use the server's.");
        } catch (NoSuchFileException none) {
            return Optional.empty();
        } catch (JacksonException e) {
            throw new IOException(path + " cannot be read. Use the same release as the server, or restart that.", e);
        }
    }

    /** Leaves this in the folder until the result is closed. */
    Closeable publish(Path dataFolder) throws IOException {
        Path path = dataFolder.resolve(FILE);
        PrivateFiles.replace(path, Json.MAPPER.writeValueAsBytes(this));
        FileChannel held = PrivateFiles.append(path);
        held.lock(LOCKED_BYTE, 1, false);
        return () -> {
            held.close();
            Files.deleteIfExists(path);
        };
    }

    @Override
    public String toString() {
        return url.toString();
    }

    private static boolean isHeld(FileChannel file) throws IOException {
        try (FileLock free = file.tryLock(LOCKED_BYTE, 1, true)) {
            return free == null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return true;
        }
    }
}
