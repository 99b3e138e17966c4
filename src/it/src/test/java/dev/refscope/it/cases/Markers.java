package dev.refscope.it.cases;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Reads the suspect markers of a case. One after an opening brace covers that whole block. */
final class Markers {
  private static final Pattern MARKER = Pattern.compile("\\S.* // suspect(?: (\\d+))?$");

  private Markers() {}

  /** The lines that may be named, by the number of the expectation, from 1. */
  static Map<Integer, SortedSet<Integer>> read(Path source, List<String> lines) throws IOException {
    Map<Integer, Integer> blockEnds = blockEnds(source);
    Map<Integer, SortedSet<Integer>> marked = new HashMap<>();
    for (int line = 1; line <= lines.size(); line++) {
      Matcher marker = MARKER.matcher(lines.get(line - 1));
      if (marker.find()) {
        int number = marker.group(1) == null ? 1 : Integer.parseInt(marker.group(1));
        IntStream.rangeClosed(line, blockEnds.getOrDefault(line, line))
            .forEach(marked.computeIfAbsent(number, unused -> new TreeSet<>())::add);
      }
    }
    return marked;
  }

  private static Map<Integer, Integer> blockEnds(Path source) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      // Syntax errors are left for the compilation to report.
      JavacTask task =
          (JavacTask)
              javac.getTask(null, files, error -> {}, null, null, files.getJavaFileObjects(source));
      CompilationUnitTree unit = task.parse().iterator().next();
      SourcePositions positions = Trees.instance(task).getSourcePositions();
      Map<Integer, Integer> ends = new HashMap<>();
      new TreeScanner<Void, Void>() {
        @Override
        public Void visitBlock(BlockTree block, Void unused) {
          ends.put(
              (int) unit.getLineMap().getLineNumber(positions.getStartPosition(unit, block)),
              (int) unit.getLineMap().getLineNumber(positions.getEndPosition(unit, block)));
          return super.visitBlock(block, unused);
        }
      }.scan(unit, null);
      return ends;
    }
  }
}
