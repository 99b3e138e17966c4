package dev.refscope.scope;

import java.util.List;

/**
 * What a test library tells of the code around it, as prefixes of class names.
 *
 * @param runners a thread with one of these on its stack runs tests, and works for no other test
 * @param recorders these keep what they were shown, as mocks do, and never release it
 */
public record Frameworks(List<String> runners, List<String> recorders) {

  boolean isRunner(String className) {
    return runners.stream().anyMatch(className::startsWith);
  }

  boolean isRecorder(String className) {
    return recorders.stream().anyMatch(className::startsWith);
  }
}
