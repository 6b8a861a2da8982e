package dev.millrace.stores.files;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.util.List;

/** The fields that a listing of files has as records. */
public final class FileFields {
    public static final List<Field> COMMON = List.of(
            Field.required("filename", Type.Simple.STRING),
            Field.required("path", Type.Simple.STRING),
            Field.required("directory", Type.Simple.BOOLEAN),
            Field.required("size", Type.Simple.LONG),
            Field.required("lastModified", Type.Simple.TIMESTAMP),
            Field.optional("permissions", Type.Simple.STRING),
            Field.optional("owner", Type.Simple.STRING),
            Field.optional("group", Type.Simple.STRING));

    public static final Schema SCHEMA = new Schema(COMMON);

    private FileFields() {}
}
