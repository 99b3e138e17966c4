/** Programs that are measured whole, each in a JVM of its own. */
@NullMarked
package bench.programs;

import org.jspecify.annotations.NullMarked;
