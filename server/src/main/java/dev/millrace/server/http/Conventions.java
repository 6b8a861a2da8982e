package dev.millrace.server.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.jsontype.NamedType;

/** Tells Jackson what plain Java already says: which components may be null, and which records a sealed type has. */
final class Conventions extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    /** The field that says which record of a sealed interface an object is. */
    static final String KIND = "type";

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = KIND)
    private interface ToldApartByKind {}

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
        return annotated.getAnnotated() instanceof Class<?> type && (isUnion(type) || isKind(type))
                ? JsonTypeInfo.Value.from(ToldApartByKind.class.getAnnotation(JsonTypeInfo.class))
                : null;
    }

    @Override
    public @Nullable List<NamedType> findSubtypes(MapperConfig<?> config, Annotated annotated) {
        return annotated.getAnnotated() instanceof Class<?> type && isUnion(type)
                ? kinds(type).stream()
                        .map(kind -> new NamedType(kind, kind(kind)))
                        .toList()
                : null;
    }

    @Override
    public @Nullable String findTypeName(MapperConfig<?> config, AnnotatedClass type) {
        return isKind(type.getRawType()) ? kind(type.getRawType()) : null;
    }

    @Override
    public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
        return declared(member).map(type -> !isNullable(type)).orElse(null);
    }

    @Override
    public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated annotated) {
        return declared(annotated)
                .map(type -> JsonSetter.Value.construct(
                        nulls(type), element(type).map(Conventions::nulls).orElse(Nulls.DEFAULT)))
                .orElse(JsonSetter.Value.empty());
    }

    static boolean isNullable(AnnotatedType type) {
        return type.isAnnotationPresent(Nullable.class);
    }

    /** The type of a collection's elements, or of a map's values. */
    static Optional<AnnotatedType> element(AnnotatedType type) {
        return type instanceof AnnotatedParameterizedType generic
                ? Optional.of(List.of(generic.getAnnotatedActualTypeArguments()).getLast())
                : Optional.empty();
    }

    static boolean isUnion(Class<?> type) {
        return type.isInterface() && type.isSealed() && type.getName().startsWith("dev.millrace.");
    }

    static boolean isKind(Class<?> type) {
        return type.isRecord() && Stream.of(type.getInterfaces()).anyMatch(Conventions::isUnion);
    }

    /** The records of a sealed interface, however deep. */
    static List<Class<?>> kinds(Class<?> type) {
        if (!type.isSealed()) return List.of(type);
        return Stream.of(type.getPermittedSubclasses())
                .flatMap(permitted -> kinds(permitted).stream())
                .toList();
    }

    static String kind(Class<?> record) {
        String name = record.getSimpleName();
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private static Nulls nulls(AnnotatedType type) {
        return isNullable(type) ? Nulls.DEFAULT : Nulls.FAIL;
    }

    /** The type of the record component that a constructor's parameter fills. */
    private static Optional<AnnotatedType> declared(Annotated annotated) {
        if (!(annotated instanceof AnnotatedParameter parameter)) return Optional.empty();
        RecordComponent[] components = parameter.getDeclaringClass().getRecordComponents();
        return components != null && components.length == parameter.getOwner().getParameterCount()
                ? Optional.of(components[parameter.getIndex()].getAnnotatedType())
                : Optional.empty();
    }
}
