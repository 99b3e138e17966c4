package dev.refscope.finding;

/**
 * One step in the history of an object. Steps are ordered and carry no time.
 *
 * @param action what happened, such as "retained" or "passed to fireChannelRead"
 * @param frame {@code pkg.Class.method(File.java:12)}, or empty
 * @param thread the thread's name, or empty
 * @param change how the count moved
 * @param suspect whether this is the step that is blamed
 */
public record Moment(String action, String frame, String thread, int change, boolean suspect) {}
