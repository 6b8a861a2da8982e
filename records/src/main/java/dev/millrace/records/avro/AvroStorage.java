package dev.millrace.records.avro;

import dev.millrace.api.record.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What an Avro schema says of how values are stored and its {@link Schema} leaves out, for formats that can say the same.
 * A path is the names of the fields that lead to a value, joined by dots; lists, maps and unions add nothing to it.
 */
public final class AvroStorage {
    private final Map<Place, TimeUnit> units = new HashMap<>();
    private final Map<Place, Integer> sizes = new HashMap<>();
    private final Set<String> unions = new HashSet<>();

    private record Place(String path, Type type) {}

    /**
     * @param avroText null for a schema that did not come from Avro, of which nothing more is known
     * @throws BadDataException if the text is not a schema
     */
    public AvroStorage(@Nullable String avroText) {
        if (avroText != null) visit(ParsedSchema.ofData(avroText).root(), "", new HashSet<>());
    }

    public static String path(String parent, String field) {
        return parent.isEmpty() ? field : parent + "." + field;
    }

    /** The unit in which a time or a timestamp is counted, if it is known. */
    public @Nullable TimeUnit unit(String path, Type type) {
        return units.get(new Place(path, type));
    }

    /** The fixed size of bytes or a decimal, or 0. */
    public int size(String path, Type type) {
        return sizes.getOrDefault(new Place(path, type), 0);
    }

    /** The paths that allow several types besides null. */
    public Set<String> unions() {
        return unions;
    }

    private void visit(AvroType type, String path, Set<AvroType.Struct> enclosing) {
        switch (type) {
            case AvroType.Primitive(AvroType.Scalar scalar) -> {
                if (scalar == AvroType.Scalar.BYTES) noteSize(new Place(path, scalar.type), 0);
                else units.merge(new Place(path, scalar.type), scalar.unit(), AvroStorage::finer);
            }
            case AvroType.Fixed fixed -> noteSize(new Place(path, Type.Simple.BYTES), fixed.size());
            case AvroType.Decimal(Type.Decimal decimal, AvroType.Fixed fixed) ->
                noteSize(new Place(path, decimal), fixed == null ? 0 : fixed.size());
            case AvroType.Symbols symbols -> {}
            case AvroType.ArrayOf array -> visit(array.items(), path, enclosing);
            case AvroType.MapOf map -> visit(map.values(), path, enclosing);
            case AvroType.Union union -> {
                if (union.branches().size() > (union.allowsNull() ? 2 : 1)) unions.add(path);
                for (AvroType branch : union.branches()) visit(branch, path, enclosing);
            }
            case AvroType.Struct record -> {
                if (!enclosing.add(record)) return;
                for (AvroType.Member member : record.members)
                    visit(member.type(), path(path, member.name()), enclosing);
                enclosing.remove(record);
            }
        }
    }

    /** The branches of a union share a path, so what is noted must hold the values of each. */
    private void noteSize(Place place, int size) {
        sizes.merge(place, size, (one, other) -> one.equals(other) ? one : 0);
    }

    private static TimeUnit finer(TimeUnit one, TimeUnit other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
