package dev.refscope.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Fails a test that leaks a reference-counted object, releases one too often, or misuses a pool. On
 * a class it covers subclasses and nested classes too; the nearest annotation decides.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(LeakCheckExtension.class)
public @interface LeakCheck {

  Mode value() default Mode.DEFAULT;

  /** What a finding does to its test. */
  enum Mode {
    /** As the configuration parameter {@code refscope.mode} says, which is to fail if unset. */
    DEFAULT,
    FAIL,
    /** Prints the finding and lists it in the summary. */
    REPORT,
    /** Opts out of a check that covers the class or the suite. */
    OFF
  }
}
