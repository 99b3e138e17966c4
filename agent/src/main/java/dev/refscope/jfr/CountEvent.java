package dev.refscope.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;

/** One move of a count. Off by default, since each takes a stack trace. */
@Category("Refscope")
@Registered(false)
@Enabled(false)
abstract class CountEvent extends Event {
  @Label("Class")
  @Description("The class of the counted object")
  String objectClass = "";

  @Label("Identity")
  @Description("The object's identity hash code")
  int identity;

  @Label("Count Before")
  @Description("The count that the call found")
  long countBefore;

  @Label("Change")
  @Description("How the count moved")
  int change;

  @Name("refscope.Retain")
  @Label("Retain")
  @Description("One retain, with its stack; costly")
  static final class Retain extends CountEvent {}

  @Name("refscope.Release")
  @Label("Release")
  @Description("One release, with its stack; costly")
  static final class Release extends CountEvent {}
}
