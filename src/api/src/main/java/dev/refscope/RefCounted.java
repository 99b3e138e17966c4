package dev.refscope;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the agent track this class and its subclasses.
 *
 * <p>The class keeps its own count: the field marked {@link Count}, else the one numeric or atomic
 * field that its retain writes. A count of zero or less means that nobody owns the object.
 *
 * <p>Counting methods are found by their usual names ({@code retain} and {@code release}; {@code
 * incRef}, {@code tryIncRef} and {@code decRef}; {@code incStrong} and {@code decStrong}; {@code
 * incWeak} and {@code decWeak}) or by {@link Retain}, {@link Release}, {@link RetainWeak} and
 * {@link ReleaseWeak}. An {@code int} argument is the amount. An {@code Object} argument names the
 * holder, and pairs a release with its retain.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RefCounted {
  /**
   * Whether each instance stands for one count on another object, as a smart pointer does. That
   * object is in the field marked {@link Strong} or {@link Unowned}, and findings name it.
   */
  boolean handle() default false;
}
