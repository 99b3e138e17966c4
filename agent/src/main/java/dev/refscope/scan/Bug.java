package dev.refscope.scan;

import dev.refscope.blame.Judge;
import dev.refscope.blame.Verdict;
import dev.refscope.finding.Consequence;
import dev.refscope.finding.Cycle;
import dev.refscope.finding.Finding;
import dev.refscope.finding.Kind;
import dev.refscope.ledger.Evidence;
import dev.refscope.ledger.Trail;
import dev.refscope.site.Place;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** One bug while evidence for it comes in. A {@link Finding} is its state at one moment. */
final class Bug {
  private static final int MAX_CONSEQUENCES = 20;

  final Kind kind;
  final String fingerprint;
  boolean certain;
  long objects;
  long bytes;

  /** The stack of a fault that threw, whose exception may have caused leaks. */
  List<Place> thrownAt = List.of();

  private final Map<String, Long> consequences = new LinkedHashMap<>();
  private final List<String> supersedes = new ArrayList<>();
  private Account account;
  private @Nullable Finding published;

  /**
   * How to tell the bug.
   *
   * @param verdict reached anew each time, since healthy lives may revise it
   * @param evidence one life that it hit, if it is about lives
   * @param stack where it showed, if it was caught in the act
   */
  record Account(
      String objectClass,
      Supplier<Verdict> verdict,
      @Nullable Evidence evidence,
      List<Place> stack,
      @Nullable Cycle cycle) {}

  Bug(Kind kind, String key, boolean certain, Account account) {
    this.kind = kind;
    this.certain = certain;
    this.account = account;
    CRC32 hash = new CRC32();
    hash.update((kind + " " + key).getBytes(StandardCharsets.UTF_8));
    fingerprint = String.format("%08x", hash.getValue());
  }

  void hit(long moreObjects, long moreBytes) {
    objects += moreObjects;
    bytes += moreBytes;
  }

  /** Turns a warning into a certain finding, whose objects are counted afresh. */
  void prove(Account proof) {
    if (!certain) {
      certain = true;
      account = proof;
      objects = 0;
      bytes = 0;
    }
  }

  void caused(String objectClass, long moreBytes) {
    // What waited in a pool, or a pointer's target, is what the finding has counted already.
    boolean counted =
        objectClass.equals(account.objectClass)
            && (kind == Kind.POOL_MISUSE
                || (kind == Kind.LEAK
                    && account.evidence != null
                    && account.evidence.shape().isHandle()));
    if (!counted
        && (consequences.size() < MAX_CONSEQUENCES || consequences.containsKey(objectClass))) {
      consequences.merge(objectClass, 1L, Long::sum);
    }
    bytes += moreBytes;
  }

  void supersede(Bug warning) {
    supersedes.add(warning.fingerprint);
  }

  @Nullable Finding published() {
    return published;
  }

  /** Whether it has changed since it was last published. */
  boolean hasNews() {
    Finding last = published;
    return last == null
        || last.objects() != objects
        || last.certain() != certain
        || last.bytes() != bytes
        || last.supersedes().size() != supersedes.size()
        || last.consequences().stream().mapToLong(Consequence::objects).sum()
            != consequences.values().stream().mapToLong(Long::longValue).sum();
  }

  Finding publish(Judge judge) {
    Verdict verdict = account.verdict.get();
    Evidence evidence = account.evidence;
    Trail birth = evidence == null ? null : evidence.trail().birthSite();
    List<Place> stack =
        account.stack.isEmpty() && evidence != null
            ? sampledStack(evidence.trail(), verdict.suspect())
            : account.stack;
    published =
        new Finding(
            kind,
            fingerprint,
            certain,
            account.objectClass,
            objects,
            bytes,
            verdict.blame(),
            birth == null ? "" : birth.step().site().place().toString(),
            evidence == null ? List.of() : judge.history(evidence, verdict, account.stack),
            evidence != null && evidence.trail().isPartial(),
            account.cycle,
            consequences.entrySet().stream()
                .map(each -> new Consequence(each.getKey(), each.getValue()))
                .toList(),
            stack.stream().map(Place::toString).toList(),
            supersedes);
    return published;
  }

  /**
   * The latest stack through the suspect's method: later ones are from lives more like this one.
   */
  private static List<Place> sampledStack(Trail trail, @Nullable Place suspect) {
    List<Place> latest = List.of();
    for (Trail step : trail.path()) {
      latest =
          suspect != null && step.stack().stream().anyMatch(suspect::isInSameMethodAs)
              ? step.stack()
              : latest;
    }
    return latest;
  }
}
