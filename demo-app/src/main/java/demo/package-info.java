/**
 * A map-tile server. Each class that has a comment starting with "Bug" has a nested class {@code
 * Fixed}, its twin without the bug.
 */
@NullMarked
package demo;

import org.jspecify.annotations.NullMarked;
