package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The encoded records of an Avro file or of bare data, for steps that work on their bytes. For one thread. */
final class AvroData implements Closeable {
    private final InputStream source;
    private final @Nullable ContainerReader container;
    private final String schemaText;
    private Bytes blockBytes = Bytes.EMPTY;
    private AvroInput block = new AvroInput(Bytes.EMPTY);
    private long left;
    private long number;

    /** Takes one record from the input. */
    interface Reading {
        void read(AvroInput in) throws IOException;
    }

    private interface Attempt<T> {
        T run() throws IOException;
    }

    /** @param bareSchema the schema to use unless the content holds its own */
    AvroData(Content content, @Nullable String bareSchema) throws IOException {
        boolean framed = ContainerReader.recognizes(content);
        if (!framed && bareSchema == null) {
            throw new BadDataException("The content is not an Avro file with its schema in it. Check its source.");
        }
        source = content.open();
        try {
            var input = content.inMemory() ? new AvroInput(content.bytes()) : new AvroInput(source, content.size());
            container = framed ? guarded(() -> new ContainerReader(input)) : null;
            if (!framed) block = input;
        } catch (IOException | RuntimeException e) {
            source.close();
            throw e;
        }
        schemaText = container == null ? requireNonNull(bareSchema) : container.schemaText();
    }

    String schemaText() {
        return schemaText;
    }

    /** Only for a file. */
    ContainerReader container() {
        return requireNonNull(container);
    }

    boolean hasNext() throws IOException {
        if (container == null) return !block.isEnd();
        while (left == 0) {
            if (!block.isEnd()) throw damaged("a block goes on after its last record.", null);
            Optional<ContainerReader.Block> next =
                    guarded(() -> Optional.ofNullable(container().next()));
            if (next.isEmpty()) return false;
            blockBytes = next.get().bytes();
            block = new AvroInput(blockBytes);
            left = next.get().count();
        }
        return true;
    }

    void read(Reading reading) throws IOException {
        guarded(() -> {
            reading.read(block);
            return left--;
        });
        number++;
    }

    /** Reads a record of a file, and gives the bytes that it took. */
    Bytes take(Reading reading) throws IOException {
        int before = block.remaining();
        read(reading);
        return blockBytes.slice(blockBytes.length() - before, before - block.remaining());
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private <T> T guarded(Attempt<T> attempt) throws IOException {
        try {
            return attempt.run();
        } catch (IOException e) {
            throw damaged(AvroInput.problem(e), e);
        } catch (BadDataException e) {
            throw damaged(requireNonNull(e.getMessage()), e);
        }
    }

    private BadDataException damaged(String problem, @Nullable Exception cause) {
        return new BadDataException(
                "The Avro data is damaged at record " + (number + 1) + ": " + problem + " Check its source.", cause);
    }
}
