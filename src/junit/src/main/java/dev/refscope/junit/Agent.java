package dev.refscope.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of the agent's class TestSupport, which this library's loader cannot see. */
interface Agent {
  void expectFirstTest();

  void suppress(String files);

  void record(Path folder) throws IOException;

  void summarize() throws IOException;

  Object open(@Nullable Object parent, String name, boolean isTest, @Nullable Method method);

  void enter(Object scope);

  void leave(Object scope);

  @Nullable Object current();

  void setMode(Object scope, @Nullable String mode);

  List<Map<String, String>> check(
      Object scope, List<Object> instances, List<Object> fixtures, List<Object> framework);

  List<Map<String, String>> find(Object scope);

  void close(Object scope);
}
