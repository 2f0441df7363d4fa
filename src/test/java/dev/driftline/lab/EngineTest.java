package dev.driftline.lab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a class, or a method beside its {@code @Test}, that needs the {@link Lab}. With no lab up
 * it is skipped, but in CI it fails.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@java.lang.annotation.Inherited
@Tag("engine")
@ExtendWith(LabCondition.class)
public @interface EngineTest {}
