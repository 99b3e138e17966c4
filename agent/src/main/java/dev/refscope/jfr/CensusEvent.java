package dev.refscope.jfr;

import dev.refscope.finding.CensusRow;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

@Name(CensusEvent.NAME)
@Label("Census")
@Description("The live objects of one class and birth site, for the largest groups of each scan")
@Category("Refscope")
@Registered(false)
@StackTrace(false)
final class CensusEvent extends Event {
  static final String NAME = "refscope.Census";

  @Label("Born At")
  @Description("The first application frame that had the objects")
  String bornAt = "";

  @Label("Class")
  @Description("The class of the counted objects")
  String objectClass = "";

  @Label("Objects")
  @Description("How many are live")
  long objects;

  @Label("Size")
  @Description("Their size, or 0 where it is unknown")
  @DataAmount
  long bytes;

  @Label("Scan")
  @Description("The number of the scan that counted them")
  long scan;

  @Label("Run")
  @Description(StatisticsEvent.RUN)
  String run = "";

  static CensusEvent of(CensusRow row, long scan, String run) {
    CensusEvent event = new CensusEvent();
    event.bornAt = row.bornAt();
    event.objectClass = row.objectClass();
    event.objects = row.objects();
    event.bytes = row.bytes();
    event.scan = scan;
    event.run = run;
    return event;
  }
}
