package dev.refscope.ledger;

import dev.refscope.finding.Cycle;
import dev.refscope.hooks.Word;
import java.lang.ref.PhantomReference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record of one life. Most lives never get one: only those that outlive a scan, are the first
 * of their site, or outgrow trails. The collector clearing it is what proves a leak.
 */
public final class Life extends PhantomReference<Object> {
  /** A count that this life's object owns on another, and the way to it. */
  public record Edge(Life target, Route route) {}

  /**
   * The references from one counted object to another.
   *
   * @param declared whether a type, annotation or profile says that it owns, and not only bytecode
   * @param fields each field on the way, as {@link Source#field()} has them
   */
  public record Route(List<Cycle.Link> links, boolean declared, List<String> fields) {}

  /** What only few lives need. */
  private static final class Extras {
    @Nullable Holders holders;
    @Nullable String targetClass;
    @Nullable Object cause;
    @Nullable Object owner;
  }

  /** Lets a record be the base of its own word. */
  static final long LAYOUT = Memory.UNSAFE.objectFieldOffset(Life.class, "word");

  private static final Edge[] NO_EDGES = {};

  // Plain and mutable: there may be millions, and hooks write them without a lock.
  long word;
  volatile boolean ended;
  boolean pinned = true;
  boolean exempt;
  boolean registered;
  @Nullable Tallies tallies;

  /**
   * The scanner's own: scans survived, scans since its count changed, and room for a graph search.
   */
  public byte age;

  public byte quietScans;
  public int mark;

  /** The scanner's own: whether it has taken a step since the last scan. */
  public boolean stirred;

  private final Shape shape;
  private boolean noted;
  private boolean container;
  private int count;
  private int bytes;
  private Edge[] edges = NO_EDGES;
  private @Nullable Extras extras;

  Life(Object object, Shape shape, long word) {
    super(object, null);
    this.shape = shape;
    this.word = word;
  }

  public Shape shape() {
    return shape;
  }

  public Trail trail() {
    return Trails.byId(Word.state(word));
  }

  public Evidence evidence() {
    Holders holders = extras == null ? null : extras.holders;
    return Evidence.of(
        shape, word, tallies, holders == null ? List.of() : holders.outstanding(count), count);
  }

  /** Whether the life has more history than its trail, so that it cannot share a verdict. */
  public boolean isSingular() {
    return tallies != null || (extras != null && extras.holders != null);
  }

  public boolean isPinned() {
    return pinned;
  }

  /** Rules out any finding about this life. */
  public void exempt() {
    exempt = true;
  }

  public boolean hasEnded() {
    return ended;
  }

  /** Whether the object is unreachable, and was never released. */
  public boolean isLost() {
    return refersTo(null) && !ended;
  }

  /** Whether losing the object would be no leak, or that cannot be told. */
  public boolean isExempt() {
    return exempt || Lives.isNeverALeak(shape, trail()) || (!noted && !shape.exemptions.isEmpty());
  }

  /** Whether it matters only through what it owns. */
  public boolean isContainer() {
    return container;
  }

  /** The strong count at the last look. */
  public int count() {
    return count;
  }

  public long bytes() {
    return bytes;
  }

  public Edge[] edges() {
    return edges;
  }

  public void setEdges(List<Edge> owned) {
    edges = owned.toArray(NO_EDGES);
  }

  /** For a handle, the class of the object that it stands for; else null. */
  public @Nullable String targetClass() {
    Trail birth = trail().birthSite();
    return extras != null && extras.targetClass != null
        ? extras.targetClass
        : birth == null ? null : birth.targetClass;
  }

  /** The scanner's note of the bug that explains this life's loss. */
  public @Nullable Object cause() {
    return extras == null ? null : extras.cause;
  }

  public void setCause(Object cause) {
    extras().cause = cause;
  }

  /** What a {@link Births.Observer} noted about who made the object. */
  public @Nullable Object owner() {
    return extras == null ? null : extras.owner;
  }

  public void setOwner(Object owner) {
    extras().owner = owner;
  }

  /** Reads from the object what must be known after it is gone. */
  void note(Object object) {
    count = (int) Math.min(Math.max(shape.count(object), 0), Integer.MAX_VALUE);
    bytes = (int) Math.min(shape.bytes(object), Integer.MAX_VALUE);
    container = Lives.anyHolds(shape.containers, object);
    noted = !Lives.anyHolds(shape.exemptions, object);
    if (shape.handleTarget != null) {
      Object target = Lives.targetOf(object, shape.handleTarget);
      if (target != null) {
        extras().targetClass = target.getClass().getName();
        exempt |= Lives.isImmortal(target);
      }
    }
  }

  /** Lets go of all that only a living object needs. Tallies stay, for an over-release to show. */
  void end() {
    if (!ended) {
      ended = true;
      edges = NO_EDGES;
      if (tallies != null) {
        tallies.close();
      }
    }
  }

  synchronized Tallies startTallies() {
    if (tallies == null) {
      tallies = new Tallies();
    }
    return tallies;
  }

  synchronized Holders holders() {
    Extras all = extras();
    if (all.holders == null) {
      all.holders = new Holders();
    }
    return all.holders;
  }

  private synchronized Extras extras() {
    if (extras == null) {
      extras = new Extras();
    }
    return extras;
  }
}
