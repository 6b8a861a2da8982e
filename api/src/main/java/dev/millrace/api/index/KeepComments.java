package dev.millrace.api.index;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Has the compiler save the comments of every record, enum and interface that it compiles along with this type. */
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface KeepComments {}
