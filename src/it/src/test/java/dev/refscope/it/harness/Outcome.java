package dev.refscope.it.harness;

/** How a process ended, and what it wrote. */
public record Outcome(int status, String out, String err) {
  /** This outcome, if its status is 0. */
  public Outcome succeeded() {
    if (status != 0) {
      throw new AssertionError("exit status " + status + "\n" + output());
    }
    return this;
  }

  /** Standard output, then standard error. */
  public String output() {
    return out + err;
  }
}
