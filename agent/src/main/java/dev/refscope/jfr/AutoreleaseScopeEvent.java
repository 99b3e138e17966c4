package dev.refscope.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.Threshold;

@Name(AutoreleaseScopeEvent.NAME)
@Label("Autorelease Scope")
@Description("An autorelease pool, from its opening until it was drained")
@Category("Refscope")
@Registered(false)
@Threshold("1 ms")
final class AutoreleaseScopeEvent extends Event {
  static final String NAME = "refscope.AutoreleaseScope";

  @Label("Opened At")
  @Description("The application frame that opened the pool")
  String openedAt = "";

  @Label("Objects Drained")
  @Description("How many objects the pool released")
  long objects;

  @Label("High-Water Mark")
  @Description("The most objects that waited to be released at one time")
  long highWater;

  @Label("Depth")
  @Description("How deeply the pool was nested")
  int depth;
}
