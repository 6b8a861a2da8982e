package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.ValueDecoder.RecordDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The records of an Avro file, or of bare Avro data. */
abstract sealed class AvroStream implements RecordStream {
    private final InputStream source;
    /** How many records have been asked for. */
    long number;

    private AvroStream(InputStream source) {
        this.source = source;
    }

    /** A decoder, with the schema that its records are to have. */
    record Decoding(ValueDecoder.OfRecords decoder, Schema schema) {}

    /** Opens content, and remembers the decoders of the schemas that it has met. Any thread may use it. */
    static final class Opener {
        private final Compiled<RecordDecoder> decoders = new Compiled<>();
        private final Compiled<Compiled<Resolver.RecordResolver>> resolvers = new Compiled<>();

        /** @param expected the schema of the records, or null for that in the file */
        RecordStream open(Content content, @Nullable Schema expected) throws IOException {
            if (ContainerReader.recognizes(content)) return openFile(content, expected);
            if (expected == null) {
                throw new BadDataException((content.size() == 0
                                ? "the content is empty, so it is no Avro file."
                                : "the content does not start as an Avro file does.")
                        + " If it is Avro without an embedded schema, set the reader's \"Schema Access Strategy\" to"
                        + " where the schema is.");
            }
            return openBare(content, decoding(expected, expected));
        }

        static RecordStream openBare(Content content, Decoding decoding) throws IOException {
            InputStream in = stream(content);
            return new Bare(in, input(content, in), decoding);
        }

        /** How to read what was written with one schema as records of another, or of the same. */
        Decoding decoding(Schema written, Schema wanted) {
            String from = AvroSchemas.print(written);
            String to = AvroSchemas.print(wanted);
            if (from.equals(to)) return new Decoding(decoder(from), wanted);
            Compiled<Resolver.RecordResolver> toWanted = resolvers.find(to);
            if (toWanted == null) toWanted = resolvers.keep(to, new Compiled<>());
            Resolver.RecordResolver known = toWanted.find(from);
            if (known == null)
                known = toWanted.keep(from, Resolver.of(ParsedSchema.ofData(from), ParsedSchema.ofData(to)));
            return new Decoding(known, wanted);
        }

        private RecordStream openFile(Content content, @Nullable Schema expected) throws IOException {
            InputStream in = stream(content);
            try {
                try {
                    var container = new ContainerReader(input(content, in));
                    return new Framed(in, container, decoder(container.schemaText()), expected);
                } catch (IOException e) {
                    throw new BadDataException(AvroInput.problem(e), e);
                }
            } catch (IOException | BadDataException e) {
                in.close();
                if (e instanceof IOException failure) throw failure;
                throw new BadDataException("the header of the Avro file cannot be used: " + e.getMessage(), e);
            }
        }

        private RecordDecoder decoder(String text) {
            RecordDecoder known = decoders.find(text);
            return known != null ? known : decoders.keep(text, ValueDecoder.of(ParsedSchema.ofData(text)));
        }

        private static InputStream stream(Content content) throws IOException {
            return content.inMemory() ? InputStream.nullInputStream() : content.open();
        }

        private static AvroInput input(Content content, InputStream in) throws IOException {
            return content.inMemory() ? new AvroInput(content.bytes()) : new AvroInput(in, content.size());
        }
    }

    /** Null at the end. */
    abstract @Nullable DataRecord decode() throws IOException;

    /** What to do about data that cannot be decoded. */
    abstract String advice();

    @Override
    public final @Nullable DataRecord next() throws IOException {
        number++;
        try {
            return decode();
        } catch (MismatchException e) {
            throw e.at(place());
        } catch (BadDataException e) {
            throw new BadDataException(place() + ": " + e.getMessage() + " " + advice(), e);
        } catch (IOException e) {
            throw new BadDataException(place() + ": " + AvroInput.problem(e) + " " + advice(), e);
        }
    }

    @Override
    public final void close() throws IOException {
        source.close();
    }

    private String place() {
        return String.format(Locale.ROOT, "record %,d", number);
    }

    private static final class Bare extends AvroStream {
        private final AvroInput input;
        private final ValueDecoder.OfRecords decoder;
        private final Schema schema;

        Bare(InputStream source, AvroInput input, Decoding decoding) {
            super(source);
            this.input = input;
            this.decoder = decoding.decoder();
            this.schema = decoding.schema();
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        @Nullable
        DataRecord decode() throws IOException {
            return input.isEnd() ? null : decoder.read(input, schema);
        }

        @Override
        String advice() {
            return "Either the data is damaged, or it was written with another schema than the reader's.";
        }
    }

    private static final class Framed extends AvroStream {
        private final ContainerReader container;
        private final RecordDecoder decoder;
        private final Schema schema;
        private final boolean resolves;
        private AvroInput block = new AvroInput(Bytes.EMPTY);
        private long left;

        Framed(InputStream source, ContainerReader container, RecordDecoder decoder, @Nullable Schema expected) {
            super(source);
            this.container = container;
            this.decoder = decoder;
            this.schema = expected == null ? decoder.schema() : expected;
            this.resolves = !schema.equals(decoder.schema());
        }

        @Override
        public Schema schema() {
            return schema;
        }

        @Override
        @Nullable
        DataRecord decode() throws IOException {
            while (left == 0) {
                if (!block.isEnd()) throw new BadDataException("a block goes on after its last record.");
                ContainerReader.Block next = container.next();
                if (next == null) return null;
                block = new AvroInput(next.bytes());
                left = next.count();
            }
            left--;
            return resolves ? resolve(decoder.read(block)) : decoder.read(block, schema);
        }

        private DataRecord resolve(DataRecord written) {
            var record = (DataRecord) requireNonNull(Values.convert(written, schema));
            for (int i = 0; i < schema.fields().size(); i++) {
                Field field = schema.fields().get(i);
                if (!field.nullable() && record.get(i) == null) throw MismatchException.required(field.name());
            }
            return record;
        }

        @Override
        String advice() {
            return "The Avro file is damaged or incomplete; get it again from its source.";
        }
    }
}
