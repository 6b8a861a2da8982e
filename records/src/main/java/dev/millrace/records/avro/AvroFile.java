package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;

/** An Avro file whose framing is known to be whole, so that its blocks can be copied into another as they are. */
public final class AvroFile {
    private static final String RESERVED_PREFIX = "avro.";

    private final Content content;
    private final String schemaText;
    private final Codec codec;
    private final Map<String, byte[]> userMetadata;

    private AvroFile(Content content, ContainerReader reader) {
        this.content = content;
        this.schemaText = reader.schemaText();
        this.codec = reader.codec();
        this.userMetadata = new LinkedHashMap<>(reader.header());
        userMetadata.keySet().removeIf(key -> key.startsWith(RESERVED_PREFIX));
    }

    /** @throws BadDataException if the content is not an Avro file, or is cut off */
    public static AvroFile check(Content content) throws IOException {
        if (!ContainerReader.recognizes(content)) {
            throw new BadDataException("The content is not an Avro file with its schema in it. Convert it first.");
        }
        try (InputStream in = content.open()) {
            var reader = new ContainerReader(new AvroInput(in, content.size()));
            while (reader.nextStored() != null) {
                // Reading a block checks its frame.
            }
            return new AvroFile(content, reader);
        } catch (IOException e) {
            throw damaged(AvroInput.problem(e), e);
        } catch (BadDataException e) {
            throw damaged(requireNonNull(e.getMessage()), e);
        }
    }

    private static BadDataException damaged(String problem, Exception cause) {
        return new BadDataException("The Avro file is damaged: " + problem + " Check its source.", cause);
    }

    public Map<String, byte[]> userMetadata() {
        return Collections.unmodifiableMap(userMetadata);
    }

    public boolean hasCodecOf(AvroFile other) {
        return codec == other.codec;
    }

    /** Whether the schemas are the same, apart from layout and documentation. */
    public boolean hasSchemaOf(AvroFile other) {
        try {
            return schemaText.equals(other.schemaText) || schema().equals(other.schema());
        } catch (AvroRuntimeException notASchema) {
            return false;
        }
    }

    private Schema schema() {
        return new Schema.Parser(NameValidator.NO_VALIDATION)
                .setValidateDefaults(false)
                .parse(schemaText);
    }

    /** Writes the header of a new file with this one's schema and codec. */
    public Joined startJoined(OutputStream target, boolean withMetadata) throws IOException {
        return new Joined(new ContainerWriter(target, schemaText, codec, withMetadata ? userMetadata : Map.of()));
    }

    /** A file that is being put together from others. */
    public final class Joined {
        private final ContainerWriter writer;

        private Joined(ContainerWriter writer) {
            this.writer = writer;
        }

        public AvroFile model() {
            return AvroFile.this;
        }

        /** Adds the records of a file that has the model's schema and codec. */
        public void append(AvroFile file) throws IOException {
            try (InputStream in = file.content.open()) {
                var reader = new ContainerReader(new AvroInput(in, file.content.size()));
                for (var block = reader.nextStored(); block != null; block = reader.nextStored()) {
                    writer.writeStored(block.count(), Bytes.of(block.bytes()));
                }
            }
        }
    }
}
