/**
 * JMH workloads. They stand outside Refscope's packages, so that they are woven as an application
 * is.
 */
@NullMarked
package bench;

import org.jspecify.annotations.NullMarked;
