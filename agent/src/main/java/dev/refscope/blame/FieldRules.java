package dev.refscope.blame;

import dev.refscope.blame.Count.Holder;
import dev.refscope.code.Body;
import dev.refscope.code.Endings;
import dev.refscope.site.Action;
import dev.refscope.site.Contract;
import dev.refscope.site.Place;
import dev.refscope.site.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The rules for a leaked count that was in a field. Each gives null if it does not fit. */
final class FieldRules {
  private final Replay replay;
  private final CodeFacts facts;

  FieldRules(Replay replay, CodeFacts facts) {
    this.replay = replay;
    this.facts = facts;
  }

  @Nullable Verdict dropped(Count count) {
    if (count.holder != Holder.DROPPER) {
      return null;
    }
    Site site = replay.site(count.takenAt);
    String how =
        site.target().descriptor().isEmpty()
            ? "overwrote " + fieldName(count)
            : "took it out of " + fieldName(count) + " with " + site.target().name() + "()";
    return Verdict.on(
        site.place(),
        count.takenAt,
        count.field,
        how + " without releasing it",
        "release the object before it leaves " + fieldName(count));
  }

  @Nullable Verdict skippedByItsHolder(Count count) {
    if (count.visitedAt < 0 || count.holder == Holder.LIBRARY || count.holder == Holder.POOL) {
      return null;
    }
    Place place = replay.site(count.visitedAt).place();
    if (place.method().equals("<init>")) {
      return Verdict.on(
              place,
              count.visitedAt,
              "",
              "threw after " + fieldName(count) + " had got the object, so nobody can release it",
              "release " + fieldName(count) + " before the exception leaves the constructor")
          .through(Verdict.Through.EXCEPTION);
    }
    return Verdict.on(
            replay.site(count.visitedAt).place(),
            count.visitedAt,
            "",
            "ran, but left the count in " + fieldName(count),
            "release " + fieldName(count) + " on every path through this method")
        .through(Verdict.Through.EXCEPTION);
  }

  /** The object is in a field that no code releases, in a class that has a method to do that in. */
  @Nullable Verdict forgottenByItsHolder(Count count) {
    if (count.storedAt < 0
        || count.storedAt < count.lastAt
        || facts.releaseOf(count.field) != null
        || facts.releaseBeside(replay.step(count.takenAt)) != null) {
      return null;
    }
    Site store = replay.site(count.storedAt);
    ClassNode holder =
        store.target().contract() == Contract.KEEPS
            ? null
            : store.method().files().code(store.target().owner());
    Body closer = holder == null ? null : Endings.closerOf(holder);
    return closer == null
        ? null
        : Verdict.on(
                Place.of(closer, closer.firstLine()),
                count.storedAt,
                "",
                "does not release " + fieldName(count) + ", and no other code does",
                "release " + fieldName(count) + " here")
            .guess(true);
  }

  /** The count stayed in a holder, which a method took out of its place or left there for good. */
  @Nullable Verdict letGoWithItsHolder(Count count, Healthy healthy) {
    int at =
        IntStream.range(count.lastAt, replay.steps().size())
            .filter(each -> replay.step(each).action() == Action.LET_GO)
            .boxed()
            .max(
                Comparator.<Integer, Boolean>comparing(each -> !healthy.hasSeen(replay.step(each)))
                    .thenComparing(each -> each))
            .orElse(-1);
    if (at < 0 || (count.holder != Holder.LAMBDA && count.storedAt < 0)) {
      return null;
    }
    Site site = replay.site(at);
    String place = Wording.placeOfHolder(site);
    String inner = count.holder == Holder.LAMBDA ? "a callback" : fieldName(count);
    boolean stays = site.target().descriptor().isEmpty() && Endings.isCloser(site.place().method());
    return Verdict.on(
        site.place(),
        at,
        "holder",
        (stays ? "ran, but left" : "dropped")
            + " the object's holder "
            + (stays ? "in " : "from ")
            + place
            + ", with the count still in "
            + inner,
        "release what the holder has before letting it go");
  }

  /** A clean-up came upon the object in a collection, and left the count there. */
  @Nullable Verdict passedOverByACleanUp(Count count) {
    int at = replay.lastLookAfter(count);
    Call call = at < 0 ? null : replay.callAt(at);
    return call == null || call.lastSpend != null || !Endings.isEnding(call.method.place().method())
        ? null
        : Verdict.on(
            replay.site(at).place(),
            at,
            "",
            "came upon the object in its collection, and did not release it",
            "release each object here");
  }

  /** The count went into a holder, and a method that takes it from there on other paths did not. */
  @Nullable Verdict notTakenFromItsHolder(Count count) {
    int got = replay.steps().size() - 1;
    while (got > count.lastAt && replay.step(got).action() != Action.RESULT) {
      got--;
    }
    Call call = got > count.lastAt && count.storedAt >= 0 ? replay.callAt(got) : null;
    if (call == null
        || call.lastSpend != null
        || call.equals(count.call)
        || !facts.spendsBeside(replay.step(got))
        || replay.steps().subList(got, replay.steps().size()).stream()
            .anyMatch(
                step -> step.action() == Action.CALL_RETAIN || step.action() == Action.VISIT)) {
      return null;
    }
    Site site = replay.site(got);
    return Verdict.on(
            site.place(),
            got,
            site.target().name(),
            "got the object from "
                + site.target().label()
                + ", and on this path neither released it nor handed it on",
            "release it on this path too")
        .guess(true);
  }

  /** A method that fills a collection which it was handed leaves the rest to that one's maker. */
  @Nullable Verdict leftInALentCollection(Count count) {
    Call filler = count.holder == Holder.COLLECTION ? replay.callAt(count.lastAt) : null;
    if (filler == null) {
      return null;
    }
    List<Place> callers = new ArrayList<>();
    for (Call call = filler; call.caller != null; call = call.caller) {
      callers.add(replay.site(call.passedAt).place());
    }
    Site site = replay.site(count.lastAt);
    Makers.Made made = Makers.ofReceiver(site, callers);
    return made == null || made.place().isInSameMethodAs(site.place())
        ? null
        : Verdict.on(
            made.place(),
            count.lastAt,
            "collection",
            "made the collection that "
                + site.place().method()
                + " put the object in, and left it there",
            "release what is left in it, on failure and cancellation too");
  }

  /** All that one holder loses is one bug, but a static field has no holder. */
  Verdict leftInItsField(Count count) {
    Site site = replay.site(count.lastAt);
    String owner = count.field.substring(0, Math.max(0, count.field.lastIndexOf('.')));
    ClassNode holder = site.method().files().code(owner);
    boolean isStatic =
        holder != null
            && holder.fields.stream()
                .anyMatch(
                    field ->
                        (field.access & Opcodes.ACC_STATIC) != 0
                            && count.field.equals(owner + "." + field.name));
    return Verdict.on(
            site.place(),
            count.lastAt,
            "",
            "put the object in " + fieldName(count) + ", where nothing released it",
            isStatic
                ? "take it out of " + fieldName(count) + " and release it, on failure too"
                : "release " + fieldName(count) + " when its holder is done, on failure too")
        .keyed("held by " + Place.withoutNumbers(isStatic ? count.field : owner))
        .guess(replay.step(count.lastAt).fillsNewHolder());
  }

  static String fieldName(Count count) {
    return count.field.isEmpty() ? "its collection" : Wording.field(count.field);
  }
}
