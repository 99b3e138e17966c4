package dev.refscope.site;

/**
 * What a method is known to do with the count of an object that it is given, or that it returns.
 */
public enum Contract {
  UNKNOWN,
  /** The count goes with the object. */
  TAKES,
  /** The count stays where it was. */
  LENDS,
  /** A collection or future keeps the object, and perhaps the count. */
  KEEPS
}
