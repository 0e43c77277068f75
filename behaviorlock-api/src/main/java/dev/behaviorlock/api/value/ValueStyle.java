package dev.behaviorlock.api.value;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Tells Immutables how to generate the builders of the package that carries this annotation. Generated classes are
 * package-private and use only the JDK, so callers see just the value and its nested {@code Builder}.
 *
 * <p>A value is a record with {@code @Value.Builder}, whose {@code builder()} sets the defaults: see {@code Subject}.
 * One that holds an array, caches a result or hides a field is an abstract class with {@code @Value.Immutable}: see {@code Behavior}.
 */
@Target({ElementType.PACKAGE, ElementType.TYPE})
@Retention(RetentionPolicy.CLASS)
@Value.Style(
        // The default name, "from", is also that of a component.
        from = "copyOf",
        jdkOnly = true,
        jacksonIntegration = false,
        alwaysPublicInitializers = false,
        optionalAcceptNullable = true,
        overshadowImplementation = true,
        visibility = Value.Style.ImplementationVisibility.PACKAGE,
        builderVisibility = Value.Style.BuilderVisibility.PACKAGE,
        allowedClasspathAnnotations = {Override.class, SuppressWarnings.class, Nullable.class},
        fallbackNullableAnnotation = Nullable.class,
        throwForInvalidImmutableState = IllegalArgumentException.class,
        defaults = @Value.Immutable(copy = false))
public @interface ValueStyle {}
