package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Values;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** The functions between values and JSON text. */
final class JsonFunctions {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonFunctions() {}

    static Term escape(Call call) {
        return call.mapValues((value, root, here) -> {
            var text = new StringWriter();
            try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), text)) {
                write(value, out);
            } catch (JacksonException e) {
                throw new BadDataException("escapeJson cannot print the value: " + e.getOriginalMessage() + ".", e);
            }
            return text.toString();
        });
    }

    static Term unescape(Call call) {
        Call.Argument<Boolean> asRecord = call.prepared(1, Boolean::parseBoolean);
        Call.Argument<Boolean> nested = call.prepared(2, Boolean::parseBoolean);
        return call.mapValues((value, root, here) -> {
            if (!(value instanceof String text)) throw call.refuse(value, "text");
            try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), text)) {
                if (in.nextToken() == null) throw call.refuse(value, "JSON");
                boolean records = Boolean.TRUE.equals(asRecord.get(root, here));
                Object result = read(in, records, records && Boolean.TRUE.equals(nested.get(root, here)));
                if (in.nextToken() != null) throw call.refuse(value, "one JSON value");
                return result;
            } catch (JacksonException e) {
                throw call.refuse(value, "JSON: " + e.getOriginalMessage());
            }
        });
    }

    private static void write(@Nullable Object value, JsonGenerator out) {
        switch (value) {
            case null -> out.writeNull();
            case Boolean flag -> out.writeBoolean(flag);
            case Double number -> out.writeNumber(number);
            case Float number -> out.writeNumber(number);
            case Number number -> out.writeNumber(Texts.of(number));
            case LocalTime time -> out.writeString(Values.text(time));
            case Temporal time -> write(TimeFormats.NONE.written(time), out);
            case byte[] bytes -> out.writeBinary(bytes);
            case DataRecord record -> write(Texts.fieldsOf(record), out);
            case Map<?, ?> map -> {
                out.writeStartObject();
                map.forEach((key, entry) -> write(entry, out.writeName(key.toString())));
                out.writeEndObject();
            }
            case List<?> list -> {
                out.writeStartArray();
                list.forEach(element -> write(element, out));
                out.writeEndArray();
            }
            default -> out.writeString(value.toString());
        }
    }

    private static @Nullable Object read(JsonParser in, boolean asRecord, boolean nested) {
        return switch (in.currentToken()) {
            case START_OBJECT -> {
                var map = new LinkedHashMap<String, @Nullable Object>();
                for (String name = in.nextName(); name != null; name = in.nextName()) {
                    in.nextToken();
                    map.put(name, read(in, nested, nested));
                }
                yield asRecord ? recordOf(map) : map;
            }
            case START_ARRAY -> {
                var list = new ArrayList<@Nullable Object>();
                while (in.nextToken() != JsonToken.END_ARRAY) list.add(read(in, asRecord, nested));
                yield list;
            }
            case VALUE_NUMBER_INT -> in.getNumberValue();
            case VALUE_NUMBER_FLOAT -> fraction(in.getDecimalValue());
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            case VALUE_NULL -> null;
            default -> in.getString();
        };
    }

    /** A double, unless that would change the digits. */
    private static Number fraction(BigDecimal exact) {
        double near = exact.doubleValue();
        if (Double.isFinite(near) && BigDecimal.valueOf(near).toString().equals(exact.toString())) return near;
        return exact;
    }

    private static DataRecord recordOf(Map<String, @Nullable Object> values) {
        var fields = new ArrayList<Field>(values.size());
        values.forEach((name, value) -> fields.add(Place.undeclared(name, value).field()));
        return DataRecord.of(new Schema(fields), values.values().toArray());
    }
}
