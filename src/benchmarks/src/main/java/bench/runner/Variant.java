package bench.runner;

/** What watches the buffers. */
enum Variant {
  NONE("No detector", "disabled"),
  SIMPLE("Netty simple", "simple"),
  ADVANCED("Netty advanced", "advanced"),
  PARANOID("Netty paranoid", "paranoid"),
  PRESENCE("LeakPresenceDetector", "simple"),
  AGENT("Refscope", "disabled"),
  LATE("Refscope, attached", "disabled");

  final String label;
  final String nettyLevel;

  Variant(String label, String nettyLevel) {
    this.label = label;
    this.nettyLevel = nettyLevel;
  }

  boolean isRefscope() {
    return this == AGENT || this == LATE;
  }

  /** Whether a target compares this variant closely enough to need every round. */
  boolean needsPrecision() {
    return this == NONE || this == SIMPLE || isRefscope();
  }
}
