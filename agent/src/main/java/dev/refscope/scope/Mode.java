package dev.refscope.scope;

/** What a finding does to its scope, mildest first. */
public enum Mode {
  OFF,
  REPORT,
  FAIL
}
