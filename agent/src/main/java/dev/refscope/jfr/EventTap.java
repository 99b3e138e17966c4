package dev.refscope.jfr;

import dev.refscope.finding.Tap;
import dev.refscope.jfr.Journal.Shelf;
import org.jspecify.annotations.Nullable;

/** Commits events on the application's threads, for as long as a recording wants them. */
final class EventTap implements Tap {

  private static final long LEAST_POOL_NANOS = 1_000_000;

  private final @Nullable Journal journal;

  EventTap(@Nullable Journal journal) {
    this.journal = journal;
  }

  @Override
  public Wanted wanted() {
    return new Wanted(
        new BirthEvent().isEnabled() || journal != null,
        new CountEvent.Retain().isEnabled() || new CountEvent.Release().isEnabled(),
        new AutoreleaseScopeEvent().isEnabled() || journal != null);
  }

  @Override
  public void born(String objectClass, String bornAt, boolean suspected) {
    BirthEvent event = new BirthEvent();
    event.objectClass = objectClass;
    event.bornAt = bornAt;
    event.suspected = suspected;
    event.commit();
    if (journal != null) {
      journal.addWithStack(suspected ? Shelf.SUSPECTED_BIRTHS : Shelf.BIRTHS, event, 0);
    }
  }

  @Override
  public void counted(String objectClass, int identity, int change, long countBefore) {
    CountEvent event = change > 0 ? new CountEvent.Retain() : new CountEvent.Release();
    event.objectClass = objectClass;
    event.identity = identity;
    event.change = change;
    event.countBefore = countBefore;
    event.commit();
  }

  @Override
  public PoolSpan poolOpened() {
    AutoreleaseScopeEvent event = new AutoreleaseScopeEvent();
    event.begin();
    long start = System.nanoTime();
    return (openedAt, depth, objects, highWater) -> {
      event.openedAt = openedAt;
      event.depth = depth;
      event.objects = objects;
      event.highWater = highWater;
      event.commit();
      long nanos = System.nanoTime() - start;
      if (journal != null && nanos >= LEAST_POOL_NANOS) {
        journal.addWithStack(Shelf.POOLS, event, nanos);
      }
    };
  }
}
