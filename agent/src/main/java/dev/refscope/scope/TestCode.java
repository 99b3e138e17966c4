package dev.refscope.scope;

import dev.refscope.site.Place;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which test method a frame is in, counting its lambdas and anonymous classes. */
final class TestCode {
  private static final Pattern LAMBDA = Pattern.compile("^lambda\\$|\\$(lambda[$-])?\\d+.*");
  private static final Pattern LOCAL_CLASS = Pattern.compile("(.+?)\\$\\d+[^$]*");

  private final Map<String, Class<?>> classes = new ConcurrentHashMap<>();
  private final Map<String, Scope> latest = new ConcurrentHashMap<>();

  static String nameOf(Method method) {
    return method.getDeclaringClass().getName() + "." + method.getName();
  }

  void add(Method method, Scope scope) {
    classes.put(method.getDeclaringClass().getName(), method.getDeclaringClass());
    latest.put(scope.method, scope);
  }

  /** The latest scope of the test method that this place is in, or null. */
  @Nullable Scope scopeAt(Place place) {
    if (classes.containsKey(place.className())) {
      return latest.get(place.className() + "." + LAMBDA.matcher(place.method()).replaceAll(""));
    }
    Method around = place.className().indexOf('$') < 0 ? null : methodAround(place.className());
    return around == null ? null : latest.get(nameOf(around));
  }

  private @Nullable Method methodAround(String className) {
    Matcher local = LOCAL_CLASS.matcher(className);
    Class<?> test = local.lookingAt() ? classes.get(local.group(1)) : null;
    try {
      return test == null
          ? null
          : Class.forName(local.group(), false, test.getClassLoader()).getEnclosingMethod();
    } catch (ClassNotFoundException | LinkageError generated) {
      return null;
    }
  }
}
