package dev.refscope.scan;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** Hears the collections that G1 starts because of its period. */
final class PeriodicCollections implements NotificationListener, AutoCloseable {
  private final NotificationEmitter collector;
  private final Semaphore heard = new Semaphore(0);

  PeriodicCollections(GarbageCollectorMXBean collector) {
    this.collector = (NotificationEmitter) collector;
    this.collector.addNotificationListener(this, null, null);
  }

  /** Waits for the next one, and says whether it came. */
  boolean await(long nanos) throws InterruptedException {
    return heard.tryAcquire(nanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public void handleNotification(Notification notification, Object unused) {
    if (notification.getUserData() instanceof CompositeData data
        && GarbageCollectionNotificationInfo.from(data).getGcCause().contains("Periodic")) {
      heard.release();
    }
  }

  @Override
  public void close() {
    try {
      collector.removeNotificationListener(this);
    } catch (ListenerNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
