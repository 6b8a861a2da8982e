package dev.millrace.server.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Collection;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.InvalidNullException;
import tools.jackson.databind.exc.InvalidTypeIdException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.introspect.AnnotationIntrospectorPair;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** The API's records as JSON, by the conventions that {@link Routes} describes. */
public final class Json {
    private static final int MAX_DEPTH = 200;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .annotationIntrospector(
                    new AnnotationIntrospectorPair(new JacksonAnnotationIntrospector(), new Conventions()))
            .changeDefaultPropertyInclusion(
                    all -> JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .enable(
                    MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS,
                    MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .build();

    private Json() {}

    /** Reads a request's body. A refusal names the place and never quotes the value, which may be a secret. */
    public static <T> T read(byte[] body, Class<T> type) {
        try {
            T value = body.length == 0 ? null : MAPPER.readValue(body, type);
            if (value == null) throw Refusal.badRequest("The request has no body. Send JSON.");
            return value;
        } catch (JacksonException e) {
            if (e.getCause() instanceof Refusal refusal) throw refusal;
            throw Refusal.badRequest(explain(e));
        }
    }

    /** Reads the value of a query parameter. */
    public static <T> T parameter(String name, String text, Class<T> type) {
        try {
            return MAPPER.convertValue(text, type);
        } catch (JacksonException | IllegalArgumentException e) {
            throw Refusal.badRequest("The query parameter \"" + name + "\" must be " + expected(type) + ".");
        }
    }

    /** What a value of this type looks like, to follow "must be". */
    static String expected(Class<?> type) {
        if (type.isEnum())
            return oneOf(Stream.of(type.getEnumConstants()).map(value -> MAPPER.convertValue(value, String.class)));
        if (type == Instant.class) return "a time such as 2027-01-31T12:00:00Z";
        if (type.isArray() || Collection.class.isAssignableFrom(type)) return "a list";
        return switch (Schemas.scalar(type).orElse("object")) {
            case "string" -> "text";
            case "integer" -> "a whole number";
            case "number" -> "a number";
            case "boolean" -> "true or false";
            default -> "an object";
        };
    }

    private static String explain(JacksonException failure) {
        String place = place(failure);
        return switch (failure) {
            case StreamConstraintsException limit ->
                "The body is nested more than " + MAX_DEPTH + " deep, or holds a name or number that is far too long.";
            case InputCoercionException range -> place + " is out of range.";
            case StreamReadException syntax ->
                "The body is not valid JSON, or repeats a key" + at(syntax.getLocation()) + ".";
            case UnrecognizedPropertyException unknown ->
                place + " is not known. Use "
                        + oneOf(unknown.getKnownPropertyIds().stream()
                                .map(String::valueOf)
                                .sorted()) + ".";
            case InvalidTypeIdException kind ->
                place + " needs a \"" + Conventions.KIND + "\" that is "
                        + oneOf(Conventions.kinds(kind.getBaseType().getRawClass()).stream()
                                .map(Conventions::kind)) + ".";
            case InvalidNullException empty -> place + " is required.";
            case MismatchedInputException missing
            when String.valueOf(missing.getOriginalMessage()).startsWith("Missing required") -> place + " is required.";
            case MismatchedInputException wrong
            when wrong.getTargetType() != null -> place + " must be " + expected(wrong.getTargetType()) + ".";
            default -> place + " is not valid.";
        };
    }

    private static String place(JacksonException failure) {
        var path = new StringBuilder();
        for (JacksonException.Reference step : failure.getPath()) {
            if (step.getPropertyName() == null)
                path.append('[').append(step.getIndex()).append(']');
            else path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
        }
        return path.isEmpty() ? "The body" : "The field \"" + path + "\"";
    }

    private static String at(@Nullable TokenStreamLocation location) {
        return location == null ? "" : ", at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    private static String oneOf(Stream<String> names) {
        return names.collect(Collectors.joining(", ", "one of ", ""));
    }
}
