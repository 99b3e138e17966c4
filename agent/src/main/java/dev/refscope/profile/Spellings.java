package dev.refscope.profile;

/** The forms that the names in a profile may take. */
final class Spellings {
  private Spellings() {}

  /** Whether it is {@code name}, {@code name/2} or {@code prefix*}. */
  static boolean isMethod(String word) {
    int slash = word.indexOf('/');
    if (slash < 0 && word.endsWith("*")) {
      return word.length() == 1 || isName(word.substring(0, word.length() - 1));
    }
    String name = slash < 0 ? word : word.substring(0, slash);
    return (isName(name) || name.equals("<init>"))
        && (slash < 0 || isArity(word.substring(slash + 1)));
  }

  /** Whether it is a field, or a path such as {@code parts[].buffer}. */
  static boolean isField(String word) {
    for (String part : word.split("\\.", -1)) {
      String name = part;
      while (name.endsWith("[]")) {
        name = name.substring(0, name.length() - 2);
      }
      if (!isName(name)) {
        return false;
      }
    }
    return true;
  }

  static boolean isClass(String word) {
    return word.indexOf('[') < 0 && isField(word.replace('/', '.'));
  }

  /** Whether the first word stands for every method that the second does. */
  static boolean covers(String wide, String narrow) {
    return wide.endsWith("*")
        ? narrow.startsWith(wide.substring(0, wide.length() - 1))
        : narrow.equals(wide) || narrow.startsWith(wide + "/");
  }

  private static boolean isArity(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return false;
      }
    }
    return !text.isEmpty() && (text.length() == 1 || text.charAt(0) != '0');
  }

  private static boolean isName(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (!Character.isJavaIdentifierPart(text.charAt(at))) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
