package dev.millrace.records.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import java.nio.charset.Charset;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.jdbc.JavaRecordType;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Calcite's types, made wide enough to lose no digit and to hold any text. */
final class CalciteTypes extends JavaTypeFactoryImpl {
    /** The most decimal places that a quotient has, unless its dividend has more. */
    static final int QUOTIENT_SCALE = 24;

    private static final int MAX_PRECISION = 400;
    private static final int MAX_SCALE = 200;
    private static final int DIGITS_OF_A_COUNT = 12;
    private static final int MILLISECONDS = 3;

    CalciteTypes() {
        super(new WideNumbers());
    }

    @Override
    public Charset getDefaultCharset() {
        return UTF_8;
    }

    /** Calcite would put the names of a row's fields, which come from the data, into the code that it generates. */
    @Override
    public java.lang.reflect.Type getJavaClass(RelDataType type) {
        if (!(type instanceof RelRecordType) || type instanceof JavaRecordType) return super.getJavaClass(type);
        RelDataTypeFactory.Builder numbered = builder();
        type.getFieldList().forEach(field -> numbered.add("f" + field.getIndex(), field.getType()));
        return super.getJavaClass(numbered.build());
    }

    /** @param type from {@link SqlValues#typeInSql} */
    static RelDataType toCalcite(Type type, RelDataTypeFactory types) {
        RelDataType plain = switch (type) {
            case Type.Simple simple ->
                switch (simple) {
                    case BOOLEAN -> types.createSqlType(SqlTypeName.BOOLEAN);
                    case INT -> types.createSqlType(SqlTypeName.INTEGER);
                    case LONG -> types.createSqlType(SqlTypeName.BIGINT);
                    case DOUBLE -> types.createSqlType(SqlTypeName.DOUBLE);
                    case BYTES -> types.createSqlType(SqlTypeName.VARBINARY);
                    case DATE -> types.createSqlType(SqlTypeName.DATE);
                    case TIME -> types.createSqlType(SqlTypeName.TIME, MILLISECONDS);
                    case TIMESTAMP -> types.createSqlType(SqlTypeName.TIMESTAMP, MILLISECONDS);
                    default -> types.createSqlType(SqlTypeName.VARCHAR);
                };
            case Type.Decimal(int precision, int scale) -> decimal(types, precision - scale, scale);
            case Type.ListOf list -> types.createArrayType(toCalcite(list.element(), types), -1);
            case Type.MapOf map ->
                types.createMapType(types.createSqlType(SqlTypeName.VARCHAR), toCalcite(map.value(), types));
            default -> types.createSqlType(SqlTypeName.ANY);
        };
        return types.createTypeWithNullability(plain, true);
    }

    static Type fromCalcite(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> Type.Simple.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER -> Type.Simple.INT;
            case BIGINT -> Type.Simple.LONG;
            case REAL -> Type.Simple.FLOAT;
            case FLOAT, DOUBLE -> Type.Simple.DOUBLE;
            case DECIMAL -> Types.decimal(type.getPrecision() - type.getScale(), type.getScale());
            case CHAR, VARCHAR, NULL -> Type.Simple.STRING;
            case BINARY, VARBINARY -> Type.Simple.BYTES;
            case DATE -> Type.Simple.DATE;
            case TIME, TIME_WITH_LOCAL_TIME_ZONE -> Type.Simple.TIME;
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Type.Simple.TIMESTAMP;
            case ARRAY, MULTISET -> new Type.ListOf(fromCalcite(requireNonNull(type.getComponentType())), true);
            case MAP -> new Type.MapOf(fromCalcite(requireNonNull(type.getValueType())), true);
            case ROW ->
                new Schema(type.getFieldList().stream()
                        .map(field -> Field.optional(field.getName(), fromCalcite(field.getType())))
                        .toList());
            default -> SqlTypeUtil.isInterval(type) ? Type.Simple.LONG : SqlValues.ANY;
        };
    }

    /** Calcite has a class of its own for bytes, which {@link SqlValues} must not load. */
    static @Nullable Object wrapBytes(@Nullable Object value) {
        if (value instanceof byte[] bytes) return new ByteString(bytes);
        return value == null || value instanceof RecordMap
                ? value
                : SqlValues.mapElements(value, CalciteTypes::wrapBytes);
    }

    static @Nullable Object unwrapBytes(@Nullable Object value) {
        if (value instanceof ByteString bytes) return bytes.getBytes();
        return value == null || value instanceof RecordMap
                ? value
                : SqlValues.mapElements(value, CalciteTypes::unwrapBytes);
    }

    private static RelDataType decimal(RelDataTypeFactory types, int wholeDigits, int scale) {
        int places = Math.min(scale, MAX_SCALE);
        return types.createSqlType(SqlTypeName.DECIMAL, Math.min(wholeDigits + places, MAX_PRECISION), places);
    }

    private static final class WideNumbers extends RelDataTypeSystemImpl {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? MAX_PRECISION : super.getMaxPrecision(name);
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? MAX_SCALE : super.getMaxScale(name);
        }

        /** Otherwise the shorter of the texts that a CASE chooses between is padded with spaces. */
        @Override
        public boolean shouldConvertRaggedUnionTypesToVarying() {
            return true;
        }

        @Override
        public RelDataType deriveSumType(RelDataTypeFactory types, RelDataType argument) {
            if (SqlTypeUtil.isIntType(argument)) return like(types, types.createSqlType(SqlTypeName.BIGINT), argument);
            if (!SqlTypeUtil.isDecimal(argument)) return argument;
            int whole = argument.getPrecision() - argument.getScale() + DIGITS_OF_A_COUNT;
            return like(types, decimal(types, whole, argument.getScale()), argument);
        }

        @Override
        public RelDataType deriveAvgAggType(RelDataTypeFactory types, RelDataType argument) {
            if (SqlTypeUtil.isIntType(argument)) return deriveSumType(types, argument);
            if (!SqlTypeUtil.isDecimal(argument)) return argument;
            return like(types, quotient(types, deriveSumType(types, argument), 0), argument);
        }

        @Override
        public @Nullable RelDataType deriveDecimalDivideType(
                RelDataTypeFactory types, RelDataType dividend, RelDataType divisor) {
            if (super.deriveDecimalDivideType(types, dividend, divisor) == null) return null;
            return quotient(
                    types, types.decimalOf(dividend), types.decimalOf(divisor).getScale());
        }

        private static RelDataType quotient(RelDataTypeFactory types, RelDataType dividend, int divisorScale) {
            int whole = dividend.getPrecision() - dividend.getScale() + divisorScale;
            return decimal(types, whole, Math.max(QUOTIENT_SCALE, dividend.getScale()));
        }

        private static RelDataType like(RelDataTypeFactory types, RelDataType type, RelDataType argument) {
            return types.createTypeWithNullability(type, argument.isNullable());
        }
    }
}
