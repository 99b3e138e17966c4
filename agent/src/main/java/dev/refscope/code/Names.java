package dev.refscope.code;

import java.util.ArrayList;
import java.util.List;

/** Questions about internal class names, such as {@code java/util/List}. */
public final class Names {
  private static final List<String> JDK = List.of("java/", "javax/", "jdk/", "sun/", "com/sun/");

  private Names() {}

  public static String of(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  public static String dotted(String name) {
    return name.replace('/', '.');
  }

  public static boolean isJdk(String name) {
    return startsWithAny(name, JDK);
  }

  public static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** The package with its closing slash, or empty. */
  public static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  /** The first two levels of the package, which usually name one organisation's code. */
  public static String domainOf(String name) {
    int second = name.indexOf('/', name.indexOf('/') + 1);
    return second < 0 ? packageOf(name) : name.substring(0, second + 1);
  }

  /** The top-level class that this one is nested in, or itself. */
  public static String outermost(String name) {
    int nested = name.indexOf('$');
    return nested <= 0 ? name : name.substring(0, nested);
  }

  /** The class names in a descriptor or a generic signature. */
  public static List<String> in(String descriptor) {
    List<String> names = new ArrayList<>();
    for (int at = descriptor.indexOf('L'); at >= 0; at = descriptor.indexOf('L', at)) {
      int start = ++at;
      while (at < descriptor.length() && ";<".indexOf(descriptor.charAt(at)) < 0) {
        at++;
      }
      names.add(descriptor.substring(start, at));
    }
    return names;
  }
}
