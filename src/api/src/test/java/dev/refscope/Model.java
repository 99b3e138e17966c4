package dev.refscope;

import java.util.List;

/** The rules of counting for one object, written plainly for one thread. */
final class Model {
  final Probe real;
  private final Lifetime lifetime;
  private final String prefix;
  private final List<String> log;
  private boolean everOwned;
  boolean destroyed;
  int strong;
  int weak;

  Model(Lifetime lifetime, String prefix, List<String> expectedLog, List<String> realLog) {
    this.real = new Probe(lifetime, prefix, realLog);
    this.lifetime = lifetime;
    this.prefix = prefix;
    this.log = expectedLog;
  }

  void incStrong() {
    if (!everOwned) {
      log.add(prefix + "first");
    }
    own();
  }

  boolean promote() {
    if (destroyed) {
      return false;
    }
    if (strong == 0 && lifetime != Lifetime.STRONG) {
      log.add(prefix + "attempt");
      if (!real.allowsPromotion) {
        return false;
      }
    }
    own();
    return true;
  }

  void decStrong() {
    if (--strong == 0) {
      log.add(prefix + "lastStrong");
      if (lifetime == Lifetime.STRONG) {
        destroy();
      }
    }
    decWeak();
  }

  void decWeak() {
    if (--weak > 0 || destroyed) {
      return;
    }
    if (lifetime != Lifetime.STRONG) {
      log.add(prefix + "lastWeak");
    }
    if (lifetime != Lifetime.FOREVER) {
      destroy();
    }
  }

  private void own() {
    everOwned = true;
    strong++;
    weak++;
  }

  private void destroy() {
    destroyed = true;
    log.add(prefix + "destroy");
  }
}
