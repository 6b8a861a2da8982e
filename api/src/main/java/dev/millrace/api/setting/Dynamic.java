package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Collects the properties that users name themselves, in a {@code SequencedMap}. Keys are {@code String} or
 * {@code Route}; values are of any {@link Property} type. Without one, an unknown property is refused.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Dynamic {
    /** As {@link Property#environment}. */
    boolean environment() default false;

    /**
     * Collects only the properties whose names begin so, under the rest of their names. Such a setting stands beside
     * the one with no prefix, which takes all others and whose comment tells users of both.
     */
    String prefix() default "";
}
