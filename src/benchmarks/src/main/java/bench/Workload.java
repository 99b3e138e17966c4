package bench;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what a benchmark works on, which settles its variants and its target. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Workload {
  Category value();

  /** The kinds of work. */
  enum Category {
    /** Churn and the HTTP echo, which have the strictest target. */
    HEADLINE,
    /** Any other work on pooled buffers. */
    POOLED,
    /** Heap buffers, which Netty's detectors ignore. */
    UNPOOLED,
    /** Woven code that touches no counted object. */
    UNCOUNTED,
    /** Counted objects that are not Netty's. A benchmark with no annotation is of this kind. */
    ANNOTATED,
    /** A yardstick with nothing to track, run without the agent only. */
    YARDSTICK
  }
}
