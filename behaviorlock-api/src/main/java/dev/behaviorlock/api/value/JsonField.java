package dev.behaviorlock.api.value;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says how a record's component is stored in JSON, where that is not simply always, under its own name. */
@Target(ElementType.RECORD_COMPONENT)
@Retention(RetentionPolicy.RUNTIME)
public @interface JsonField {
    /** The field's name, if it is not the component's. */
    String name() default "";

    /**
     * Whether the field is left out while it is empty, false or 0, and read as that when it is absent. A field that is
     * added to a released format needs this, so that older files still open.
     */
    boolean omitIfEmpty() default false;

    /** Whether an empty {@code Optional} is written as null instead of being left out. Only lenient reading takes that. */
    boolean nullIfEmpty() default false;

    /** Whether the component is a {@code Map<String, Object>} of whatever the object holds, as JavaScript would read it. */
    boolean untyped() default false;
}
