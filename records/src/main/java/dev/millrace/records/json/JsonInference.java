package dev.millrace.records.json;

import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.records.InferredType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the schema of the objects that it is shown. For one thread. */
final class JsonInference implements JsonObjects.Reading {
    /** Every record has room for every field, so objects that are really maps must not go on without end. */
    static final int MAX_FIELDS = 100_000;

    private final TimeFormats formats;
    private final boolean seeksTimes;
    private final Shape root = new Shape(new InferredType(), "");
    private final JsonScanner scanner = new JsonScanner();
    private int fieldCount;
    private @Nullable Layout handedLayout;
    private @Nullable Shape[] handedFields = {};

    /** The values at one place in the objects. It remembers the order of the keys, which rarely changes. */
    private static final class Shape {
        final InferredType type;
        final String name;
        final Phrase key;
        final Map<String, Shape> fields = new HashMap<>();

        @Nullable
        Shape firstField;

        @Nullable
        Shape nextField;

        @Nullable
        Shape element;

        Shape(InferredType type, String name) {
            this.type = type;
            this.name = name;
            this.key = new Phrase(JsonText.quoted(name));
        }
    }

    JsonInference(TimeFormats formats) {
        this.formats = formats;
        this.seeksTimes = !formats.isEmpty();
    }

    Schema schema() {
        return root.type.schema();
    }

    @Override
    public void read(JsonScanner in, boolean bufferIsReused) {
        object(in, root);
    }

    /** A record that was never printed knows where its values are, so only those that need a closer look are scanned. */
    @Override
    public boolean take(JsonRecord settled) {
        if (seeksTimes || !settled.isSpeltAsLaidOut()) return false;
        if (settled.layout != handedLayout) {
            handedLayout = settled.layout;
            handedFields = new Shape[settled.layout.fields.length];
        }
        root.type.addRecord();
        for (int i = 0; i < handedFields.length; i++) {
            if (settled.isAbsent(i)) continue;
            Shape field = handedFields[i];
            if (field == null) {
                field = field(root, settled.layout.fields[i].name());
                handedFields[i] = field;
            }
            Token token = settled.isToken(i) ? settled.layout.tokens[i] : Token.NONE;
            int from = settled.start + settled.spans[2 * i];
            switch (token) {
                case TEXT -> field.type.add(Type.Simple.STRING);
                case BOOLEAN -> field.type.add(Type.Simple.BOOLEAN);
                case NONE -> member(scanner.reset(settled.bytes, from, settled.start + settled.length), field);
                default -> field.type.addNumber(settled.bytes, from, settled.start + settled.spans[2 * i + 1]);
            }
        }
        return true;
    }

    private void object(JsonScanner in, Shape shape) {
        shape.type.addRecord();
        Shape previous = null;
        for (boolean more = in.enter('}'); more; more = in.next('}')) {
            Shape field = previous == null ? shape.firstField : previous.nextField;
            if (field == null || !in.takeKey(field.key)) {
                field = field(shape, in.key());
                if (previous == null) shape.firstField = field;
                else previous.nextField = field;
            }
            member(in, field);
            previous = field;
        }
    }

    private void member(JsonScanner in, Shape field) {
        try {
            value(in, field);
        } catch (MismatchException e) {
            throw e.inField(field.name);
        }
    }

    private Shape field(Shape owner, String name) {
        Shape field = owner.fields.get(name);
        if (field != null) return field;
        if (++fieldCount > MAX_FIELDS) {
            throw new MismatchException(String.format(
                    Locale.ROOT,
                    "brings the number of different fields past %,d, the most that can be inferred. Give the reader a"
                            + " schema, with a map where the keys vary.",
                    MAX_FIELDS));
        }
        field = new Shape(owner.type.field(name), name);
        owner.fields.put(name, field);
        return field;
    }

    private void value(JsonScanner in, Shape shape) {
        int first = in.peek();
        if (first == '{') {
            object(in, shape);
        } else if (first == '[') {
            if (shape.element == null) shape.element = new Shape(shape.type.addList(), "");
            Shape element = shape.element;
            for (boolean more = in.enter(']'); more; more = in.next(']')) value(in, element);
        } else if (first == '"' && seeksTimes) {
            shape.type.addString(in.string(), formats);
        } else {
            int from = in.position();
            in.skipValue();
            if (first == '"') shape.type.add(Type.Simple.STRING);
            else if (first == 't' || first == 'f') shape.type.add(Type.Simple.BOOLEAN);
            else if (first == 'n') shape.type.addNull();
            else shape.type.addNumber(in.bytes(), from, in.position());
        }
    }
}
