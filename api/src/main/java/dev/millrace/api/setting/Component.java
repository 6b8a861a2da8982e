package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a step or a service, so that flows can name it. Its comment is its documentation; the record that its
 * constructor takes declares its settings.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Component {
    /** The full type name in NiFi 2, if NiFi has it. The short name is always the class's own. */
    String nifi() default "";

    /** For the reference: a step's routes, each as {@code "name: what takes it"}. */
    String[] routes() default {};

    /** The NiFi bundle that holds it, for exports. */
    String bundle() default "nifi-standard-nar";

    /** Full type names that it has had in other NiFi releases. */
    String[] formerly() default {};
}
