package dev.millrace.flow.catalog;

import dev.millrace.api.Condition;
import dev.millrace.api.Expression;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.setting.AnnotationData;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.flow.text.Choices;
import dev.millrace.flow.text.Conversion;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One component of a settings record: a property, the dynamic properties, the annotation data or an included record. */
public final class Setting {
    private final RecordComponent field;
    private final List<When> conditions;
    private final List<Setting> included;

    private Setting(RecordComponent field, List<When> outerConditions) {
        this.field = field;
        var all = new ArrayList<>(outerConditions);
        all.addAll(List.of(field.getAnnotationsByType(When.class)));
        this.conditions = List.copyOf(all);
        this.included = is(Include.class) ? allOf(field.getType(), conditions) : List.of();
        if (!is(Property.class) && !is(Include.class) && !is(Dynamic.class) && !is(AnnotationData.class)) {
            throw new IllegalStateException(this + " needs @Property, @Include, @Dynamic or @AnnotationData");
        }
    }

    static List<Setting> allOf(Class<?> record, List<When> conditions) {
        var settings = new ArrayList<Setting>();
        for (RecordComponent field : record.getRecordComponents()) settings.add(new Setting(field, conditions));
        return List.copyOf(settings);
    }

    public boolean is(Class<? extends Annotation> kind) {
        return field.isAnnotationPresent(kind);
    }

    public RecordComponent field() {
        return field;
    }

    /** The settings of the record that this one includes. */
    public List<Setting> included() {
        return included;
    }

    /** All must hold for it to be active: its own, and those of the records that include it. */
    public List<When> conditions() {
        return conditions;
    }

    public String name() {
        Property property = field.getAnnotation(Property.class);
        if (property != null) return property.value();
        return is(AnnotationData.class) ? "Advanced" : field.getName();
    }

    /** Every key that a flow may store it under, the newest first; none unless it is a property. */
    public List<String> keys() {
        Property property = field.getAnnotation(Property.class);
        if (property == null) return List.of();
        var keys = new ArrayList<>(List.of(property.value()));
        if (!property.nifi23().isEmpty()) keys.add(property.nifi23());
        keys.addAll(List.of(property.formerly()));
        return keys;
    }

    /** Its default, as a flow would store it. */
    public @Nullable String defaultText() {
        Default fallback = field.getAnnotation(Default.class);
        return fallback == null ? null : stored(fallback.value());
    }

    /** What a flow stores for a value named in an annotation, where an enum's constants go by their names. */
    public String stored(String annotated) {
        return type().isEnum() ? Choices.of(type()).valueOf(annotated) : annotated;
    }

    public boolean isNullable() {
        return field.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** Whether a flow must give it while it is active. */
    public boolean isRequired() {
        When when = field.getAnnotation(When.class);
        return is(Property.class) && !is(Default.class) && (!isNullable() || (when != null && when.required()));
    }

    /** Whether its expressions are evaluated once, at load. */
    public boolean usesEnvironment() {
        Property property = field.getAnnotation(Property.class);
        Dynamic dynamic = field.getAnnotation(Dynamic.class);
        return (property != null && property.environment()) || (dynamic != null && dynamic.environment());
    }

    /** Whether its expressions are evaluated for each FlowFile. */
    public boolean isExpression() {
        return Expression.class.isAssignableFrom(raw(valueType()));
    }

    public boolean isCondition() {
        return valueType() == Condition.class;
    }

    public boolean isService() {
        return Service.class.isAssignableFrom(type());
    }

    /** For dynamic properties: how the names of those that it collects begin. */
    public String prefix() {
        return is(Dynamic.class) ? field.getAnnotation(Dynamic.class).prefix() : "";
    }

    /** For dynamic properties: whether each names a relationship. */
    public boolean namesRoutes() {
        return is(Dynamic.class) && argument(field.getGenericType(), 0) == Route.class;
    }

    /** What its text, or the result of its expression, becomes. For dynamic properties, what each value does. */
    public Class<?> type() {
        if (isCondition()) return Boolean.class;
        return raw(isExpression() ? argument(valueType(), 0) : valueType());
    }

    public Conversion conversion() {
        Property property = field.getAnnotation(Property.class);
        return property == null
                ? new Conversion(type(), Long.MIN_VALUE, Long.MAX_VALUE)
                : new Conversion(type(), property.min(), property.max());
    }

    private Type valueType() {
        return is(Dynamic.class) ? argument(field.getGenericType(), 1) : field.getGenericType();
    }

    private Type argument(Type type, int index) {
        if (type instanceof ParameterizedType generic) return generic.getActualTypeArguments()[index];
        throw new IllegalStateException(this + " needs type arguments");
    }

    private static Class<?> raw(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    @Override
    public String toString() {
        return field.getDeclaringRecord().getName() + "." + field.getName();
    }
}
