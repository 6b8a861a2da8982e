package dev.millrace.api.setting;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * One setting, as a component of a settings record. The record's {@code @param} comment documents it, and its type
 * validates it:
 *
 * <ul>
 *   <li>{@code String}, {@code boolean}, {@code int}, {@code long}, {@code double} or their boxes, {@code Duration},
 *       {@link DataSize}, {@code Pattern}, {@code Charset}, {@code Path}, {@code Route}, {@code RecordPath};
 *   <li>{@link Secret}, for a sensitive value;
 *   <li>an enum whose constants have {@link Choice};
 *   <li>an interface that extends {@code Service};
 *   <li>any class with {@code public static T parse(String)}, which throws {@code IllegalArgumentException} or
 *       {@code BadDataException};
 *   <li>{@code Expression<T>} of any of these, or {@code Condition}, where the value may depend on the FlowFile.
 * </ul>
 *
 * It is required unless it has a {@link Default} or is {@code @Nullable}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Property {
    /** Its name in the newest NiFi. */
    String value();

    /** Its key in NiFi 2.3.0, where that differs. Exports use it, since later releases migrate it. */
    String nifi23() default "";

    /** Its keys in any other release. */
    String[] formerly() default {};

    /** Who has it. Exports leave out what NiFi 2.3.0 lacks, or say that they could not. */
    Since since() default Since.NIFI_2_3;

    /** Whether expressions in it are evaluated once, at load, with environment variables and system properties. */
    boolean environment() default false;

    /** The least value of a number. */
    long min() default Long.MIN_VALUE;

    /** The greatest value of a number. */
    long max() default Long.MAX_VALUE;

    /** The oldest program that has a property. */
    enum Since {
        NIFI_2_3,
        LATER_NIFI,
        MILLRACE
    }
}
