package dev.refscope.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium: the one that BROWSER_FOR_TESTS names, else one on the PATH, else a skip. */
final class Browser {
  private Browser() {}

  /** What probe.html measures on this report's page, which stays under target for a look. */
  static Fields inspect(String name, Report report, int width, boolean dark) throws Exception {
    List<String> command = new ArrayList<>(List.of(program()));
    Path folder = Files.createDirectories(Path.of("target", "pages", name)).toAbsolutePath();
    Files.writeString(folder.resolve("report.html"), ReportHtml.render(report));
    try (InputStream probe = Browser.class.getResourceAsStream("probe.html")) {
      Files.write(folder.resolve("probe.html"), probe.readAllBytes());
    }
    command.addAll(
        List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--allow-file-access-from-files",
            "--user-data-dir=" + Files.createTempDirectory(folder, "profile"),
            "--blink-settings=preferredColorScheme=" + (dark ? 0 : 1),
            "--dump-dom",
            folder.resolve("probe.html").toUri() + "#" + width));
    if ("root".equals(System.getProperty("user.name"))) {
      command.add(1, "--no-sandbox");
    }
    String dom = run(command, folder);
    Matcher result = Pattern.compile("id=\"result\">([^<]+)<").matcher(dom);
    assertThat(result.find()).as("a result in %s", dom).isTrue();
    return Fields.parse(URLDecoder.decode(result.group(1), UTF_8));
  }

  private static String run(List<String> command, Path folder)
      throws IOException, InterruptedException {
    Path dom = folder.resolve("dom.txt");
    Process browser =
        new ProcessBuilder(command)
            .redirectOutput(dom.toFile())
            .redirectError(folder.resolve("log.txt").toFile())
            .start();
    try {
      assertThat(browser.waitFor(3, TimeUnit.MINUTES)).as("the browser ended").isTrue();
    } finally {
      browser.destroy();
    }
    return Files.readString(dom);
  }

  private static String program() {
    Optional<String> found =
        Optional.ofNullable(System.getenv("BROWSER_FOR_TESTS"))
            .or(
                () ->
                    Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> new File(folder, "chromium"))
                        .filter(File::canExecute)
                        .map(File::getPath)
                        .findFirst());
    assumeTrue(found.isPresent(), "needs Chromium");
    return found.get();
  }
}
