package dev.refscope.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PackageOrderTest {
  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.refscope");

  /** Each package, and the only ones that it may use. */
  private static final Map<String, String> USES = new LinkedHashMap<>();

  static {
    USES.put("launch", "");
    USES.put("finding", "");
    USES.put("code", "");
    USES.put("profile", "code");
    USES.put("site", "code");
    USES.put("hooks", "code site");
    USES.put("weave", "code profile site hooks");
    USES.put("ledger", "code profile site hooks finding");
    USES.put("blame", "code profile site ledger finding");
    USES.put("scan", "code profile site ledger blame finding");
    USES.put("scope", "code site ledger blame scan finding");
    USES.put("engine", "code profile site hooks weave ledger scan scope finding");
    USES.put("suppress", "finding");
    USES.put("report", "finding suppress");
    USES.put("jfr", "finding report");
    USES.put("agent", "engine scope finding suppress report jfr");
    USES.put("cli", "agent finding suppress report jfr");
  }

  static Set<String> packages() {
    return USES.keySet();
  }

  @ParameterizedTest
  @MethodSource("packages")
  void usesOnlyPackagesBeforeIt(String name) {
    List<String> allowed = List.of(USES.get(name).split(" "));
    String[] forbidden =
        packages().stream()
            .filter(other -> !other.equals(name) && !allowed.contains(other))
            .map(other -> "dev.refscope." + other)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("dev.refscope." + name)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(forbidden)
        .allowEmptyShould(true)
        .check(AGENT);
  }

  @Test
  void theOrderCoversEveryPackageAndGoesOneWay() {
    assertThat(
            AGENT.stream()
                .map(type -> type.getPackageName().substring("dev.refscope.".length()))
                .distinct())
        .isSubsetOf(packages());
    List<String> before = new ArrayList<>(List.of(""));
    USES.forEach(
        (name, uses) -> {
          assertThat(uses.split(" ")).as(name).isSubsetOf(before);
          before.add(name);
        });
  }

  @Test
  void nothingNamesTheClassThatTheBridgeDefines() {
    noClasses()
        .that()
        .doNotHaveSimpleName("LedgerHooks")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("LedgerHooks")
        .check(AGENT);
  }
}
