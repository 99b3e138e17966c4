package dev.refscope.site;

/** What happened at a step. */
public enum Action {
  // Seen in the counting class itself, so without a site.
  BORN,
  BORN_UNOWNED,
  ADOPTED,
  CONSTRUCTED,
  RETAIN,
  RELEASE,
  RETAIN_WEAK,
  RELEASE_WEAK,
  /** A retain by a handle, which has a life of its own to answer for it. */
  HANDLE_RETAIN,
  HANDLE_RELEASE,
  /** The release before this step left the count as it was. */
  UNDO,
  AUTORELEASE,
  IMMORTAL,
  DEATH,
  OVER_RELEASE,
  USE_AFTER_RELEASE,
  /** The following steps are on another thread. */
  THREAD,

  // Seen at a site in application code.
  ENTER,
  EXIT,
  THROWN,
  CALL_RETAIN,
  CALL_RELEASE,
  PASS,
  CAPTURE,
  RESULT,
  NEW,
  RETURN,
  STORE,
  /** The queue or future that was just given the object declined it. */
  DECLINED,
  /** The field or collection that held the object lost it. */
  DROP,
  /** A method ran that could have released the object from a field. */
  VISIT,
  /** A method took the object's holder out of a field or map, or came to its end with it there. */
  LET_GO;

  public boolean leavesMethod() {
    return this == EXIT || this == THROWN;
  }

  public boolean isFault() {
    return this == OVER_RELEASE || this == USE_AFTER_RELEASE;
  }

  /** Whether it raises or lowers a count. */
  public boolean counts() {
    return compareTo(RETAIN) >= 0 && compareTo(HANDLE_RELEASE) <= 0;
  }
}
