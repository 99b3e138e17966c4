package dev.refscope.site;

import dev.refscope.code.Body;
import dev.refscope.code.Names;

/** A line of source: a site, or one frame of a stack. */
public record Place(String className, String method, String file, int line) {

  public static Place of(Body body, int line) {
    String file = body.owner().sourceFile;
    return new Place(
        Names.dotted(body.owner().name), body.method().name, file == null ? "" : file, line);
  }

  public Place atLine(int other) {
    return new Place(className, method, file, other);
  }

  public String internalName() {
    return className.replace('.', '/');
  }

  public boolean isInSameMethodAs(Place other) {
    return className.equals(other.className) && method.equals(other.method);
  }

  /** The method, without the numbers that compilers give to lambdas and anonymous classes. */
  public String stableName() {
    return withoutNumbers(className + "." + method);
  }

  public static String withoutNumbers(String name) {
    return name.replaceAll("\\$(lambda[$-])?\\d+", "\\$");
  }

  @Override
  public String toString() {
    String where = file.isEmpty() ? "Unknown Source" : line > 0 ? file + ":" + line : file;
    return className + "." + method + "(" + where + ")";
  }
}
