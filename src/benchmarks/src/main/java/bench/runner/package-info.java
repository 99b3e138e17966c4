/** Runs the workloads and programs under each variant and prints the comparison. */
@NullMarked
package bench.runner;

import org.jspecify.annotations.NullMarked;
