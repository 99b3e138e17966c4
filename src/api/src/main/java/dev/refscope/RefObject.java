package dev.refscope;

/**
 * The base class of objects that are retained and released by hand. Whoever creates or retains one
 * must release it once.
 *
 * <pre>{@code
 * final class Page extends RefObject {
 *   private final Font font;
 *
 *   Page(Font font) { this.font = font; font.retain(); }
 *
 *   protected void dealloc() { font.release(); }
 * }
 *
 * Page page = new Page(font); // count 1
 * try {
 *   print(page);
 * } finally {
 *   page.release();
 * }
 * }</pre>
 *
 * <p>The count is thread-safe. {@link Sp} and {@link Wp} work on these objects too; {@link
 * Sp#adopt} takes over the count of a new one.
 */
public abstract class RefObject extends Counted {
  /** Creates an object with count 1, which its creator owns. */
  protected RefObject() {
    super(1);
  }

  /**
   * Takes one more count. A subclass may override this to narrow the result type.
   *
   * @return this object
   * @throws IllegalStateException if the object is destroyed
   */
  public RefObject retain() {
    acquire(null);
    return this;
  }

  /**
   * Gives up one count. The last release calls {@link #dealloc}.
   *
   * @throws IllegalStateException if no count is left
   */
  public final void release() {
    drop(null);
  }

  /**
   * Gives one count to this thread's innermost {@link AutoreleasePool}, which releases it later. A
   * subclass may override this to narrow the result type.
   *
   * @return this object
   * @throws IllegalStateException if no pool is open, or no count is left
   */
  public RefObject autorelease() {
    return AutoreleasePool.autorelease(this);
  }

  /** Returns the count, for tests and diagnosis: other threads may change it. */
  public final int retainCount() {
    return owners();
  }

  /**
   * The destructor: frees the resource and releases what this object owns. Runs exactly once, on
   * the thread of the last release, when weak pointers to the object have already turned empty.
   */
  protected void dealloc() {}

  @Override
  final void dispose() {
    dealloc();
  }
}
