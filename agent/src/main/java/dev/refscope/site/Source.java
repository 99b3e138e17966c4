package dev.refscope.site;

/**
 * Where a method got the value that a step is about.
 *
 * @param inputs a bit for each input that it may be; the receiver, if any, is input 0
 * @param field {@code pkg/Class.name} of the field that it was read from, directly or as an element
 * @param view whether it is a slice or the like of that value
 */
public record Source(long inputs, String field, boolean view) {
  public static final Source LOCAL = new Source(0, "", false);

  public boolean isInput(int index) {
    return (inputs >>> index & 1) != 0;
  }
}
