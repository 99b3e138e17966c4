package dev.refscope.hooks;

import java.util.Arrays;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/**
 * The fast paths, by the ids that woven code passes. The JIT folds an element to a constant once it
 * is filled. An id is never used again, so emptying them at a detach misleads no compiled code.
 */
public final class Shortcuts {
  public static final int MAX_COUNTERS = 4096;

  private static final int PAGE_BITS = 10;
  private static final int PAGE = 1 << PAGE_BITS;

  @Stable private static final @Nullable Counted[] COUNTERS = new Counted[MAX_COUNTERS];
  @Stable private static final @Nullable Shortcut[] @Nullable [] SITES = new Shortcut[PAGE][];

  private Shortcuts() {}

  @ForceInline
  public static @Nullable Counted ofCounter(int counter) {
    return COUNTERS[counter];
  }

  @ForceInline
  public static @Nullable Shortcut ofSite(int site) {
    @Nullable Shortcut[] page = SITES[(site >>> PAGE_BITS) & (PAGE - 1)];
    return page == null ? null : page[site & (PAGE - 1)];
  }

  /** A hook that outlasts a detach sets nothing, since that would keep the agent loaded. */
  public static synchronized void setCounter(int counter, Counted counted) {
    if (Hooks.handler != null && COUNTERS[counter] == null) {
      COUNTERS[counter] = counted;
    }
  }

  public static synchronized void setSite(int site, Shortcut shortcut) {
    int index = (site >>> PAGE_BITS) & (PAGE - 1);
    @Nullable Shortcut[] page = SITES[index] != null ? SITES[index] : new Shortcut[PAGE];
    SITES[index] = page;
    if (Hooks.handler != null && page[site & (PAGE - 1)] == null) {
      page[site & (PAGE - 1)] = shortcut;
    }
  }

  public static synchronized void clear() {
    Arrays.fill(COUNTERS, null);
    Arrays.fill(SITES, null);
  }
}
