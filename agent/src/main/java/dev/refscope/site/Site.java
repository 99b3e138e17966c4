package dev.refscope.site;

/**
 * A place in application code that handles a counted object.
 *
 * @param valueType the declared type of the object there
 * @param wrapper whether that type is a plain wrapper around the counted object
 * @param exitLine the line where the method must have left, if this was its last step with the
 *     object; 0 if there are several, or {@link #ONLY_BY_EXCEPTION}
 * @param always for a retain, whether every normal path has it; for a release or an entry, whether
 *     the method parts with the object on every normal path; such an entry has no steps for its
 *     normal exits
 */
public record Site(
    WovenMethod method,
    int line,
    Source source,
    Target target,
    String valueType,
    boolean wrapper,
    int exitLine,
    boolean always) {
  /** Every normal path from the site has another step with the object. */
  public static final int ONLY_BY_EXCEPTION = -1;

  public Place place() {
    return method.place().atLine(line);
  }
}
