package dev.refscope.jfr;

import dev.refscope.finding.Tap;

/** Commits events on the application's threads, for as long as a recording enables them. */
final class EventTap implements Tap {

  @Override
  public Wanted wanted() {
    return new Wanted(
        new BirthEvent().isEnabled(),
        new CountEvent.Retain().isEnabled() || new CountEvent.Release().isEnabled(),
        new AutoreleaseScopeEvent().isEnabled());
  }

  @Override
  public void born(String objectClass, String bornAt, boolean suspected) {
    BirthEvent event = new BirthEvent();
    event.objectClass = objectClass;
    event.bornAt = bornAt;
    event.suspected = suspected;
    event.commit();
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
    return (openedAt, depth, objects, highWater) -> {
      event.openedAt = openedAt;
      event.depth = depth;
      event.objects = objects;
      event.highWater = highWater;
      event.commit();
    };
  }
}
