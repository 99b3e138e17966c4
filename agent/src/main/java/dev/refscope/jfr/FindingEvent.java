package dev.refscope.jfr;

import dev.refscope.finding.Finding;
import dev.refscope.report.FindingJson;
import dev.refscope.report.FindingText;
import dev.refscope.report.Words;
import java.util.List;
import java.util.stream.Collectors;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Registered;
import jdk.jfr.StackTrace;

/** The events of all kinds of finding. Viewers show the columns in the order of the fields. */
@Category("Refscope")
@Registered(false)
@StackTrace(false)
abstract class FindingEvent extends Event {
  @Label("Suspect")
  @Description("The application frame most likely to need the fix")
  String suspect = "";

  @Label("Class")
  @Description("The class of the counted objects")
  String objectClass = "";

  @Label("Objects")
  @Description("How many objects the bug has hit so far")
  long objects;

  @Label("Size")
  @Description("The size of those objects, or 0 where it is unknown")
  @DataAmount
  long bytes;

  @Label("Reason")
  @Description("What the suspect did")
  String reason = "";

  @Label("Fix")
  @Description("What to change")
  String fix = "";

  @Label("Usually")
  @Description("What healthy objects from the same site did")
  String usually = "";

  @Label("Born At")
  @Description("The first application frame that had the object")
  String bornAt = "";

  @Label("History")
  @Description("Who retained, released and received one of the objects; > marks the suspect")
  String history = "";

  @Label("Also Lost")
  @Description("Objects that were lost only because of this bug")
  String consequences = "";

  @Label("Sampled Stack")
  @Description("A stack at the suspect or the fault, innermost frame first")
  String stack = "";

  @Label("Fingerprint")
  @Description("Equal for the same bug across runs, machines and edits that only move lines")
  String fingerprint = "";

  @Label("Certain")
  @Description("False for a warning")
  boolean certain;

  @Label("Guess")
  @Description("Whether the evidence fits other lines about as well as the suspect")
  boolean guess;

  @Label("Partial History")
  @Description("Whether the object was older than the agent")
  boolean partialHistory;

  @Label("Run")
  @Description(StatisticsEvent.RUN)
  String run = "";

  @Label("JSON")
  @Description("The whole finding, for tools")
  String json = "";

  FindingEvent describe(Finding finding, String runName) {
    run = runName;
    suspect = Words.printable(finding.blame().suspect());
    objectClass = Words.printable(finding.objectClass());
    objects = finding.objects();
    bytes = finding.bytes();
    reason = Words.printable(finding.blame().reason());
    fix = Words.printable(finding.blame().fix());
    usually = Words.printable(finding.blame().usually());
    bornAt = Words.printable(finding.bornAt());
    history = text(FindingText.FULL.history(finding));
    consequences = Words.printable(FindingText.FULL.consequences(finding));
    stack = text(finding.stack());
    fingerprint = finding.fingerprint();
    certain = finding.certain();
    guess = finding.blame().guess();
    partialHistory = finding.partialHistory();
    json = FindingJson.write(finding).toString();
    return this;
  }

  private static String text(List<String> lines) {
    return lines.stream().map(Words::printable).collect(Collectors.joining("\n"));
  }

  @Name("refscope.Leak")
  @Label("Leak")
  @Description("An object became unreachable with its count above zero")
  static final class Leak extends FindingEvent {}

  @Name("refscope.RetainCycle")
  @Label("Retain Cycle")
  @Description("Objects own counts on each other")
  static final class RetainCycle extends FindingEvent {
    @Label("Cycle")
    @Description("The shortest loop, with its fields and captured variables")
    String cycle = "";

    @Label("Leaked")
    @Description("Whether the members are unreachable too, so that nothing can break the cycle")
    boolean leaked;

    @Override
    FindingEvent describe(Finding finding, String runName) {
      cycle = text(FindingText.FULL.cycle(finding));
      leaked = finding.certain();
      return super.describe(finding, runName);
    }
  }

  @Name("refscope.OverRelease")
  @Label("Over-Release")
  @Description("An object was released with no count left")
  static final class OverRelease extends FindingEvent {}

  @Name("refscope.UseAfterRelease")
  @Label("Use After Release")
  @Description("A dead object was retained, or used in a way that its class rejects")
  static final class UseAfterRelease extends FindingEvent {}

  @Name("refscope.PoolMisuse")
  @Label("Pool Misuse")
  @Description("An autorelease pool was missing, closed out of turn, or left open by its thread")
  static final class PoolMisuse extends FindingEvent {}

  @Name("refscope.Growth")
  @Label("Growth")
  @Description("A warning: live objects from one site, or one object's count, kept rising")
  static final class Growth extends FindingEvent {}
}
