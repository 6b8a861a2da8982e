package dev.millrace.script.nifi;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import java.util.List;
import java.util.Optional;

/** A record's fields, as a script sees them. */
public final class RecordSchema {
    final Schema schema;

    /** One field. */
    public record RecordField(Field field) {
        public RecordField(String name, RecordFieldType.DataType type) {
            this(name, type, true);
        }

        public RecordField(String name, RecordFieldType.DataType type, boolean nullable) {
            this(nullable ? Field.optional(name, type.type()) : Field.required(name, type.type()));
        }

        public String getFieldName() {
            return field.name();
        }

        public RecordFieldType.DataType getDataType() {
            return new RecordFieldType.DataType(field.type());
        }

        public boolean isNullable() {
            return field.nullable();
        }
    }

    public RecordSchema(List<RecordField> fields) {
        this(new Schema(fields.stream().map(RecordField::field).toList()));
    }

    RecordSchema(Schema schema) {
        this.schema = schema;
    }

    public List<RecordField> getFields() {
        return schema.fields().stream().map(RecordField::new).toList();
    }

    public List<String> getFieldNames() {
        return schema.fields().stream().map(Field::name).toList();
    }

    public int getFieldCount() {
        return schema.fields().size();
    }

    public Optional<RecordField> getField(String name) {
        int index = schema.indexOf(name);
        return index < 0
                ? Optional.empty()
                : Optional.of(new RecordField(schema.fields().get(index)));
    }

    public Optional<RecordFieldType.DataType> getDataType(String name) {
        return getField(name).map(RecordField::getDataType);
    }
}
