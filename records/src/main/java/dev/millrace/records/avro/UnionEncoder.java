package dev.millrace.records.avro;

import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.PackedRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a value as the branch of a union that keeps the most of it. */
final class UnionEncoder implements ValueEncoder {
    private final int nullIndex;
    private final Branch[] branches;
    private final Type.OneOf choice;

    /** A branch other than null, with its place in the union. */
    record Branch(int index, Type type, ValueEncoder encoder) {}

    /** @param nullIndex -1 if no branch is null */
    UnionEncoder(int nullIndex, List<Branch> branches) {
        this.nullIndex = nullIndex;
        this.branches = branches.toArray(new Branch[0]);
        var options = new ArrayList<Type>();
        for (Branch branch : branches) options.add(branch.type());
        this.choice = new Type.OneOf(options);
    }

    @Override
    public void write(Object value, AvroOutput out) {
        if (branches.length == 1) {
            writeOnly(branches[0], value, out);
            return;
        }
        int start = out.size();
        Type own = value instanceof List || value instanceof Map ? null : Values.typeOf(value);
        for (Branch branch : branches) {
            try {
                if (own != null && (isSame(own, branch.type()) || isSymbol(value, branch.type()))) {
                    write(branch, value, out);
                    return;
                }
            } catch (MismatchException otherSize) {
                // Bytes may be of another fixed type, and a record's values may have been changed.
                out.truncate(start);
            }
        }
        write(branches[choice.options().indexOf(Values.choose(value, choice, TimeFormats.NONE))], value, out);
    }

    @Override
    public boolean writeNull(AvroOutput out) {
        if (nullIndex >= 0) out.writeLong(nullIndex);
        return nullIndex >= 0;
    }

    @Override
    public boolean writePacked(PackedRecord record, int index, AvroOutput out) {
        if (branches.length != 1) return false;
        int start = out.size();
        out.writeLong(branches[0].index());
        if (branches[0].encoder().writePacked(record, index, out)) return true;
        out.truncate(start);
        return false;
    }

    private void writeOnly(Branch branch, Object value, AvroOutput out) {
        boolean isBlankTime = branch.type() != Type.Simple.STRING
                && value instanceof String text
                && text.isBlank()
                && Values.convert(text, branch.type()) == null;
        if (!(isBlankTime && writeNull(out))) write(branch, value, out);
    }

    private static void write(Branch branch, Object value, AvroOutput out) {
        out.writeLong(branch.index());
        branch.encoder().write(value, out);
    }

    private static boolean isSymbol(Object value, Type option) {
        return option instanceof Type.Symbols symbols
                && value instanceof String text
                && symbols.symbols().contains(text);
    }

    /** Two records of a union may have the same fields, and differ only in their names. */
    private static boolean isSame(Type own, Type option) {
        if (!(own instanceof Schema record) || !(option instanceof Schema other)) return own.equals(option);
        return record.origin().name() != null
                && record.origin().name().equals(other.origin().name())
                && Objects.equals(record.origin().namespace(), other.origin().namespace());
    }
}
