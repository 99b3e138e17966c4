package dev.refscope.it.cases;

import dev.refscope.it.harness.Build;
import dev.refscope.it.harness.Jdk;
import dev.refscope.it.harness.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Finds cases and runs them, two forks at a time. */
final class Cases {
  static final Path FOLDER = Build.module().resolve("src/test/cases");
  private static final int FORKS = 2;

  private Cases() {}

  /** The cases with these names, folders, folder/name pairs or paths; all if none is given. */
  static List<Case> select(List<String> selectors) throws IOException {
    List<Path> all;
    try (Stream<Path> files = Files.walk(FOLDER)) {
      all = files.filter(file -> file.toString().endsWith(".java")).sorted().toList();
    }
    List<Path> selected = new ArrayList<>(selectors.isEmpty() ? all : List.of());
    for (String selector : selectors) {
      List<Path> matches =
          selector.endsWith(".java")
              ? List.of(Path.of(selector).toAbsolutePath())
              : all.stream()
                  .filter(
                      file ->
                          file.endsWith(selector + ".java") || file.getParent().endsWith(selector))
                  .toList();
      if (matches.isEmpty()) {
        throw new IllegalArgumentException("no case or folder " + selector + " in " + FOLDER);
      }
      selected.addAll(matches);
    }
    return selected.stream().distinct().map(Case::read).toList();
  }

  static Map<Trial, CompletableFuture<Trial.Result>> start(List<Case> cases, boolean withAgent) {
    List<Trial> trials = new ArrayList<>();
    for (Jdk jdk : Jdk.all()) {
      cases.forEach(each -> trials.addAll(each.trials(jdk)));
    }
    Libraries.resolve(trials.stream().map(Trial::coordinates).toList());
    ExecutorService forks = Executors.newFixedThreadPool(FORKS);
    Map<Trial, CompletableFuture<Trial.Result>> results = new LinkedHashMap<>();
    for (Trial trial : trials) {
      results.put(trial, CompletableFuture.supplyAsync(() -> trial.run(withAgent), forks));
    }
    forks.shutdown();
    return results;
  }
}
