package dev.refscope.site;

import dev.refscope.code.ClassFiles;
import java.util.ArrayList;
import java.util.List;

/** An application method with sites. Its steps say what its code may do with a count. */
public final class WovenMethod {
  private final Place place;
  private final String descriptor;
  private final boolean own;
  private final boolean instance;
  private final ClassFiles files;
  private final List<Step> steps = new ArrayList<>();

  public WovenMethod(
      Place place, String descriptor, boolean own, boolean instance, ClassFiles files) {
    this.place = place;
    this.descriptor = descriptor;
    this.own = own;
    this.instance = instance;
    this.files = files;
  }

  /** Its first line. */
  public Place place() {
    return place;
  }

  public String descriptor() {
    return descriptor;
  }

  /** Whether it is the user's own code, and not a framework's. */
  public boolean isOwn() {
    return own;
  }

  public boolean isInstance() {
    return instance;
  }

  public boolean isConstructor() {
    return place.method().equals("<init>");
  }

  public ClassFiles files() {
    return files;
  }

  /** Complete once the method has been published through {@link Steps}. */
  public List<Step> steps() {
    return steps;
  }

  public boolean is(Target target) {
    return target.name().equals(place.method()) && target.descriptor().equals(descriptor);
  }
}
