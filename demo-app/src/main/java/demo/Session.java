package demo;

import dev.refscope.RefBase;
import dev.refscope.Sp;
import dev.refscope.Wp;

/** One user's visit. It owns the viewport, which needs a way back to it. */
class Session extends RefBase {
  private final String language = "en";
  private final Sp<Viewport> viewport = Sp.empty();

  Viewport open() {
    viewport.set(newViewport());
    return viewport.get();
  }

  Viewport newViewport() {
    return new OwningViewport(Sp.of(this)); // Bug: each now owns the other.
  }

  @Override
  protected void onDestroy() {
    viewport.close();
  }

  /** The part of the map on the user's screen. */
  abstract static class Viewport extends RefBase {
    abstract String describe();
  }

  private static final class OwningViewport extends Viewport {
    private final Sp<Session> session;

    OwningViewport(Sp<Session> session) {
      this.session = session;
    }

    @Override
    String describe() {
      return "map in " + session.get().language;
    }

    @Override
    protected void onDestroy() {
      session.close();
    }
  }

  /** The way back is a weak pointer. */
  static final class Fixed extends Session {
    @Override
    Viewport newViewport() {
      return new ObservingViewport(Wp.of(this));
    }
  }

  private static final class ObservingViewport extends Viewport {
    private final Wp<Session> session;

    ObservingViewport(Wp<Session> session) {
      this.session = session;
    }

    @Override
    String describe() {
      try (Sp<Session> owner = session.promote()) {
        return owner.isEmpty() ? "closed map" : "map in " + owner.get().language;
      }
    }

    @Override
    protected void onDestroy() {
      session.close();
    }
  }
}
