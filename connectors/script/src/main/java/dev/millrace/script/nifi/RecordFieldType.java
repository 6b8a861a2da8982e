package dev.millrace.script.nifi;

import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.List;

/** The types of fields, under NiFi's names. */
public enum RecordFieldType {
    BOOLEAN(Type.Simple.BOOLEAN),
    INT(Type.Simple.INT),
    SHORT(Type.Simple.INT),
    BYTE(Type.Simple.INT),
    LONG(Type.Simple.LONG),
    BIGINT(Type.Simple.BIGINT),
    FLOAT(Type.Simple.FLOAT),
    DOUBLE(Type.Simple.DOUBLE),
    STRING(Type.Simple.STRING),
    CHAR(Type.Simple.STRING),
    DATE(Type.Simple.DATE),
    TIME(Type.Simple.TIME),
    TIMESTAMP(Type.Simple.TIMESTAMP),
    UUID(Type.Simple.UUID),
    DECIMAL(new Type.Decimal(38, 10)),
    ENUM(Type.Simple.STRING),
    ARRAY(new Type.ListOf(Type.Simple.STRING, true)),
    MAP(new Type.MapOf(Type.Simple.STRING, true)),
    RECORD(new Schema(List.of())),
    CHOICE(Type.Simple.STRING);

    private final Type plain;

    RecordFieldType(Type plain) {
        this.plain = plain;
    }

    /** A type with all that it is made of. */
    public record DataType(Type type) {
        public RecordFieldType getFieldType() {
            return switch (type) {
                case Type.Simple.BYTES -> ARRAY;
                case Type.Simple simple -> valueOf(simple.name());
                case Type.Decimal decimal -> DECIMAL;
                case Type.Symbols symbols -> ENUM;
                case Type.ListOf list -> ARRAY;
                case Type.MapOf map -> MAP;
                case Type.OneOf choice -> CHOICE;
                case Schema schema -> RECORD;
            };
        }
    }

    public DataType getDataType() {
        return new DataType(plain);
    }

    public DataType getDecimalDataType(int precision, int scale) {
        return new DataType(new Type.Decimal(precision, scale));
    }

    public DataType getArrayDataType(DataType element) {
        return new DataType(new Type.ListOf(element.type(), true));
    }

    public DataType getMapDataType(DataType value) {
        return new DataType(new Type.MapOf(value.type(), true));
    }

    public DataType getRecordDataType(RecordSchema fields) {
        return new DataType(fields.schema);
    }
}
