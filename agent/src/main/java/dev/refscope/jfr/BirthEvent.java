package dev.refscope.jfr;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;

@Name("refscope.Birth")
@Label("Birth")
@Description("A sample of new counted objects, with the stacks that made them")
@Category("Refscope")
@Registered(false)
final class BirthEvent extends Event {
  @Label("Suspected")
  @Description("Whether objects from this site have leaked or keep growing")
  boolean suspected;

  @Label("Born At")
  @Description("The first application frame that had the object")
  String bornAt = "";

  @Label("Class")
  @Description("The class of the counted object")
  String objectClass = "";
}
