package dev.refscope.site;

/**
 * Where a method got the value that a step is about.
 *
 * @param inputs a bit for each input that it may be; the receiver, if any, is input 0
 * @param locals a bit for each call or {@code new} in the method that it may be the result of
 * @param field {@code pkg/Class.name} of the field that it was read from, directly or as an element
 * @param view whether it is a slice or the like of that value
 */
public record Source(long inputs, long locals, String field, boolean view) {
  public static final Source UNKNOWN = new Source(0, 0, "", false);

  /** Whether two steps of one method may be about the same variable. */
  public boolean overlaps(Source other) {
    return (inputs & other.inputs) != 0
        || (locals & other.locals) != 0
        || (!field.isEmpty() && field.equals(other.field));
  }

  public boolean isInput(int index) {
    return (inputs >>> index & 1) != 0;
  }
}
