/**
 * Counted ownership for resources that the collector does not manage, such as native memory, files
 * and GPU handles. The library works without the Refscope agent; the agent watches it.
 *
 * <ul>
 *   <li>To have pointers do the counting, extend {@link dev.refscope.RefBase} and hold it through
 *       {@link dev.refscope.Sp} and {@link dev.refscope.Wp}.
 *   <li>To count by hand, extend {@link dev.refscope.RefObject}.
 *   <li>To return an object without making the caller release it, use an {@link
 *       dev.refscope.AutoreleasePool}.
 *   <li>To keep alive what a callback captures, copy it into a {@link dev.refscope.Block}.
 *   <li>To have the agent track a class that keeps a count of its own, mark it {@link
 *       dev.refscope.RefCounted}.
 * </ul>
 */
@NullMarked
package dev.refscope;

import org.jspecify.annotations.NullMarked;
