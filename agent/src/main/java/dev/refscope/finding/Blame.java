package dev.refscope.finding;

/**
 * The line to fix, and why.
 *
 * @param suspect {@code pkg.Class.method(File.java:12)}, or {@code unknown}
 * @param reason a sentence without its subject, such as "returned while it still held a count"
 * @param usually what healthy objects did, such as "released at ...", or empty
 * @param fix what to change
 * @param guess whether the evidence fits other lines about as well
 */
public record Blame(String suspect, String reason, String usually, String fix, boolean guess) {}
