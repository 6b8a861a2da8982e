package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a setting depend on another. While inactive it is accepted unread, and has its default or null; so one with no
 * default must be {@code @Nullable}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface When {
    /** The other setting's {@link Property#value}. */
    String property();

    /** The values that make this one active, enum constants by name. If none are listed, any value does. */
    String[] is() default {};

    /** Whether it must be given while active. */
    boolean required() default false;
}
