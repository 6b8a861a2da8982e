package dev.millrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Type;
import java.util.function.Consumer;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one column and hands them on. An entry of a dictionary of bytes is decoded once. */
final class ColumnValues extends PrimitiveConverter {
    private final ColumnDecoder decoder;
    private final boolean holdsBytes;
    private final String path;
    private final Consumer<@Nullable Object> to;
    private @Nullable Dictionary dictionary;
    private @Nullable Object[] decoded = {};

    ColumnValues(PrimitiveType column, String path, Consumer<@Nullable Object> to) {
        this.decoder = ColumnDecoder.of(column);
        this.holdsBytes = column.getPrimitiveTypeName().javaType == Binary.class;
        this.path = path;
        this.to = to;
    }

    Type type() {
        return decoder.type();
    }

    @Override
    public boolean hasDictionarySupport() {
        return holdsBytes;
    }

    @Override
    public void setDictionary(Dictionary entries) {
        dictionary = entries;
        decoded = new Object[entries.getMaxId() + 1];
    }

    @Override
    public void addValueFromDictionary(int id) {
        if (decoded[id] == null) decoded[id] = decode(requireNonNull(dictionary).decodeToBinary(id));
        to.accept(decoded[id]);
    }

    @Override
    public void addBinary(Binary value) {
        to.accept(decode(value));
    }

    @Override
    public void addBoolean(boolean value) {
        to.accept(value);
    }

    @Override
    public void addInt(int value) {
        to.accept(decode(value));
    }

    @Override
    public void addLong(long value) {
        to.accept(decode(value));
    }

    @Override
    public void addFloat(float value) {
        to.accept(value);
    }

    @Override
    public void addDouble(double value) {
        to.accept(value);
    }

    private Object decode(Object stored) {
        try {
            return decoder.decode().apply(stored);
        } catch (MismatchException e) {
            throw e.inField(path);
        }
    }
}
