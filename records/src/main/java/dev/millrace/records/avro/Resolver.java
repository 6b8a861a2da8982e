package dev.millrace.records.avro;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.AvroType.Member;
import dev.millrace.records.avro.AvroType.Struct;
import dev.millrace.records.avro.ValueDecoder.Compiler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes decoders that read what was written with one schema as another, by Avro's rules of resolution. Types that do not
 * fit fail only the records that use them.
 */
final class Resolver {
    private static final Map<String, Set<String>> PROMOTIONS = Map.of(
            "int", Set.of("long", "float", "double"),
            "long", Set.of("float", "double"),
            "float", Set.of("double"),
            "string", Set.of("bytes"),
            "bytes", Set.of("string"));

    private final ParsedSchema reader;
    private final Compiler asWritten;
    private final Compiler asWanted;
    private final Map<List<Struct>, RecordResolver> records = new HashMap<>();

    private Resolver(ParsedSchema writer, ParsedSchema reader) {
        this.reader = reader;
        this.asWritten = new Compiler(writer);
        this.asWanted = new Compiler(reader);
    }

    static RecordResolver of(ParsedSchema writer, ParsedSchema reader) {
        return new Resolver(writer, reader).record(writer.root(), reader.root());
    }

    private ValueDecoder resolve(AvroType written, AvroType wanted) {
        if (written instanceof AvroType.Union union) return Compiler.union(union, branch -> resolve(branch, wanted));
        AvroType target = wanted instanceof AvroType.Union union ? branchFor(written, union) : wanted;
        if (target == null || !fits(written, target)) {
            return refusal("it was written as " + written.name() + ", which the reader's schema does not take.");
        }
        return switch (written) {
            case Struct record -> record(record, (Struct) target);
            case AvroType.Symbols symbols -> symbols(symbols.symbols(), (AvroType.Symbols) target);
            case AvroType.ArrayOf array -> Compiler.list(resolve(array.items(), ((AvroType.ArrayOf) target).items()));
            case AvroType.MapOf map -> Compiler.map(resolve(map.values(), ((AvroType.MapOf) target).values()));
            default -> scalar(written, target);
        };
    }

    /** The branch of the same name, or else the first that takes the value. */
    private static @Nullable AvroType branchFor(AvroType written, AvroType.Union union) {
        List<AvroType> able = union.branches().stream()
                .filter(branch -> fits(written, branch))
                .toList();
        for (UnaryOperator<String> part : List.<UnaryOperator<String>>of(name -> name, AvroNames::withoutNamespace)) {
            for (AvroType branch : able) {
                if (part.apply(branch.name()).equals(part.apply(written.name()))) return branch;
            }
        }
        // A named type may have been renamed, but among several that would be a guess.
        boolean isNamed = written instanceof Struct || written instanceof AvroType.Symbols || fixed(written) != null;
        return able.isEmpty() || (isNamed && able.size() > 1) ? null : able.getFirst();
    }

    private static boolean fits(AvroType written, AvroType wanted) {
        if (written instanceof Struct || written instanceof AvroType.Symbols)
            return written.getClass() == wanted.getClass();
        AvroType.Fixed from = fixed(written);
        AvroType.Fixed to = fixed(wanted);
        if (from != null) return to != null && from.size() == to.size();
        return written.name().equals(wanted.name())
                || PROMOTIONS.getOrDefault(written.name(), Set.of()).contains(wanted.name());
    }

    private static AvroType.@Nullable Fixed fixed(AvroType type) {
        if (type instanceof AvroType.Decimal decimal) return decimal.fixed();
        return type instanceof AvroType.Fixed fixed ? fixed : null;
    }

    private ValueDecoder scalar(AvroType written, AvroType wanted) {
        boolean widens = !written.name().equals(wanted.name())
                && Set.of("float", "double").contains(wanted.name());
        // Where both have a logical type, Avro would read milliseconds as microseconds or move a decimal's point.
        boolean converts = widens || (isLogical(written) && isLogical(wanted) && !written.equals(wanted));
        if (!converts) return asWanted.compile(wanted);
        ValueDecoder decoder = asWritten.compile(written);
        Type type = reader.typeOf(wanted);
        return in -> Values.convert(decoder.read(in), type);
    }

    private static boolean isLogical(AvroType type) {
        return type instanceof AvroType.Decimal
                || (type instanceof AvroType.Primitive primitive
                        && primitive.scalar() != AvroType.Scalar.of(type.name(), null));
    }

    private static ValueDecoder symbols(List<String> written, AvroType.Symbols wanted) {
        var known = Set.copyOf(wanted.symbols());
        return in -> {
            String symbol = written.get(in.readChoice(written.size(), "symbol"));
            if (known.contains(symbol)) return symbol;
            if (wanted.fallback() != null) return wanted.fallback();
            throw new MismatchException(
                    "the reader's schema lacks the symbol " + symbol + ". Add it, or give the enum a default.");
        };
    }

    private static ValueDecoder refusal(String reason) {
        return in -> {
            throw new MismatchException(reason);
        };
    }

    private RecordResolver record(Struct written, Struct wanted) {
        RecordResolver resolver = records.get(List.of(written, wanted));
        if (resolver != null) return resolver;
        resolver = new RecordResolver(reader.schemaOf(wanted));
        records.put(List.of(written, wanted), resolver);
        Set<String> names = written.members.stream().map(Member::name).collect(Collectors.toSet());
        var filled = new BitSet();
        for (Member member : written.members) {
            int to = resolver.schema.indexOf(member.name());
            Member target = to < 0 ? null : wanted.members.get(to);
            // An alias gives way to a field that has the name itself.
            if (target == null || (!target.name().equals(member.name()) && names.contains(target.name()))) {
                resolver.moves.add(new Move(member.name(), asWritten.compile(member.type()), -1));
            } else {
                resolver.moves.add(new Move(member.name(), resolve(member.type(), target.type()), to));
                filled.set(to);
            }
        }
        for (int to = filled.nextClearBit(0); to < wanted.members.size(); to = filled.nextClearBit(to + 1)) {
            Field field = resolver.schema.fields().get(to);
            resolver.moves.add(new Move(field.name(), absent(field), to));
        }
        return resolver;
    }

    private static ValueDecoder absent(Field field) {
        Object value = field.defaultValue();
        if (value != null || field.nullable()) return in -> value;
        return refusal("the record was written without it. Give it a default in the reader's schema.");
    }

    /** @param to the field's place in the reader's schema, or -1 if it has none */
    private record Move(String name, ValueDecoder decoder, int to) {}

    static final class RecordResolver implements ValueDecoder.OfRecords {
        private final Schema schema;
        private final List<Move> moves = new ArrayList<>();

        private RecordResolver(Schema schema) {
            this.schema = schema;
        }

        @Override
        public DataRecord read(AvroInput in) throws IOException {
            return read(in, schema);
        }

        @Override
        public DataRecord read(AvroInput in, Schema same) throws IOException {
            in.enter();
            @Nullable Object[] values = new Object[schema.fields().size()];
            for (Move move : moves) {
                try {
                    Object value = move.decoder().read(in);
                    if (move.to() >= 0) values[move.to()] = value;
                } catch (MismatchException e) {
                    throw e.inField(move.name());
                }
            }
            in.leave();
            return DataRecord.of(same, values);
        }
    }
}
