package dev.refscope;

/** Counts its destructions, and runs an action in each. */
class Manual extends RefObject {
  private final Runnable onDealloc;
  int deallocs;

  Manual() {
    this(() -> {});
  }

  Manual(Runnable onDealloc) {
    this.onDealloc = onDealloc;
  }

  static Manual destroyed() {
    Manual object = new Manual();
    object.release();
    return object;
  }

  @Override
  protected void dealloc() {
    deallocs++;
    onDealloc.run();
  }
}
