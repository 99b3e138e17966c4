package dev.refscope.finding;

/** The kinds of bug. */
public enum Kind {
  LEAK("Leak"),
  RETAIN_CYCLE("RetainCycle"),
  OVER_RELEASE("OverRelease"),
  USE_AFTER_RELEASE("UseAfterRelease"),
  POOL_MISUSE("PoolMisuse"),
  GROWTH("Growth");

  private final String eventName;

  Kind(String eventName) {
    this.eventName = eventName;
  }

  /** The name of the JFR event, without its prefix. */
  public String eventName() {
    return eventName;
  }
}
