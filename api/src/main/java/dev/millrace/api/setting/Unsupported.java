package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On a settings record: a NiFi property that Millrace lacks. A flow that sets it is refused by name. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Unsupported.All.class)
public @interface Unsupported {
    /** Its keys, the newest first. */
    String[] value();

    /** Values that ask for nothing, such as the default that NiFi exports. */
    String[] unless() default {};

    /** What to do instead, as a sentence. */
    String advice();

    /** Holds repeats. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface All {
        Unsupported[] value();
    }
}
