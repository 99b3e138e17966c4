/** Annotations that describe counted classes to the Refscope agent, and the counting library. */
module dev.refscope {
  requires static org.jspecify;

  exports dev.refscope;
}
