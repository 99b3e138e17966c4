package dev.refscope.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.refscope.it.harness.Build;
import java.io.IOException;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;

/** Pins what the jar holds, since its root joins the class path of every watched application. */
class AgentJarIT {
  private static final String HIDDEN = "META-INF/refscope/";

  private static Stream<String> files() throws IOException {
    try (JarFile jar = new JarFile(Build.agentJar().toFile())) {
      List<String> names =
          jar.stream().filter(e -> !e.isDirectory()).map(ZipEntry::getName).toList();
      return names.stream();
    }
  }

  @Test
  void showsOnlyTheLauncherAndTheLicences() throws IOException {
    assertThat(files().filter(name -> !name.startsWith(HIDDEN)))
        .containsExactlyInAnyOrder(
            "META-INF/MANIFEST.MF",
            "META-INF/licenses/README.txt",
            "META-INF/licenses/ASM.txt",
            "META-INF/licenses/byte-buddy-dep/META-INF/LICENSE",
            "META-INF/licenses/byte-buddy-dep/META-INF/NOTICE",
            "META-INF/licenses/encoder/META-INF/LICENSE",
            "dev/refscope/launch/IsolatedLoader.class",
            "dev/refscope/launch/Launcher.class");
  }

  @Test
  void hidesExactlyTheLibrariesThatTheLicencesCover() throws IOException {
    Stream<String> roots =
        files()
            .filter(name -> name.startsWith(HIDDEN) && name.endsWith(".class"))
            .map(name -> name.substring(HIDDEN.length()))
            .map(name -> name.replaceAll("^(picocli|java/lang|\\w+/\\w+)/.*", "$1"))
            .filter(root -> !root.equals("java/lang"));
    assertThat(roots.distinct())
        .containsExactlyInAnyOrder(
            "dev/refscope",
            "net/bytebuddy",
            "codes/rafael",
            "org/objectweb",
            "com/google",
            "org/owasp",
            "picocli");
  }
}
