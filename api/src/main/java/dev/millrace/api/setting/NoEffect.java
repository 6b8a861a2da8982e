package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On a settings record: a NiFi property that only tunes NiFi's internals, and is accepted with any value. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(NoEffect.All.class)
public @interface NoEffect {
    /** Its keys, the newest first. */
    String[] value();

    String because();

    /** Holds repeats. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface All {
        NoEffect[] value();
    }
}
