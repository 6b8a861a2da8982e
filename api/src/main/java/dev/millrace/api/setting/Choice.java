package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** One value of an enum setting. The constant's comment documents it. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Choice {
    /** What NiFi 2.3.0 stores in a flow. */
    String value();

    /** What people read, if that differs. A flow may use it too. */
    String label() default "";

    /** What other releases store. */
    String[] formerly() default {};
}
