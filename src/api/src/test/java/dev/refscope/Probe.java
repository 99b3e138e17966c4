package dev.refscope;

import java.util.ArrayList;
import java.util.List;

/** Writes each callback to a log. */
class Probe extends RefBase {
  final List<String> log;
  private final String prefix;
  boolean allowsPromotion = true;

  Probe() {
    this(Lifetime.STRONG);
  }

  Probe(Lifetime lifetime) {
    this(lifetime, "", new ArrayList<>());
  }

  Probe(Lifetime lifetime, String prefix, List<String> log) {
    this.prefix = prefix;
    this.log = log;
    extendObjectLifetime(lifetime);
  }

  List<Integer> counts() {
    return List.of(strongCount(), weakCount());
  }

  @Override
  protected void onFirstRef() {
    log.add(prefix + "first");
  }

  @Override
  protected void onLastStrongRef() {
    log.add(prefix + "lastStrong");
  }

  @Override
  protected void onLastWeakRef() {
    log.add(prefix + "lastWeak");
  }

  @Override
  protected boolean onIncStrongAttempted() {
    log.add(prefix + "attempt");
    return allowsPromotion;
  }

  @Override
  protected void onDestroy() {
    log.add(prefix + "destroy");
  }
}
