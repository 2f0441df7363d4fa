package dev.driftline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** From the bottom up. A package may use those of its own layer and of the layers below. */
  private static final List<String> LAYERS =
      List.of(
          "model",
          "live report yaml source",
          "engine compose",
          "build git watch translate",
          "workspace compare",
          "check trust generate",
          "plan resolve dns gpu",
          "apply swarm uncloud",
          "secrets",
          "history export keep adopt",
          "fleet",
          "demo setup",
          "cli ui",
          "startup");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  private static String[] packages(Stream<String> names) {
    return names
        .flatMap(layer -> Stream.of(layer.split(" ")))
        .map(name -> "dev.driftline." + name + "..")
        .toArray(String[]::new);
  }

  private static String[] packages(String names) {
    return packages(Stream.of(names));
  }

  @Test
  void everyPackageHasALayerAndUsesNoneAbove() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.driftline")
        .should()
        .resideOutsideOfPackages(packages(LAYERS.stream()))
        .check(PRODUCT);
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.get(layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.stream().skip(layer + 1L)))
          .check(PRODUCT);
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.driftline.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void whatDecidesReachesNeitherHostNorDisk() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("compose translate compare check plan"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages("engine"))
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class, ProcessBuilder.class)
        .check(PRODUCT);
  }

  @Test
  void javaFxStaysInTheWindowAndControlsOutOfViewModels() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("ui"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "dev.driftline.ui.*..")
        .check(PRODUCT);
    noClasses()
        .that()
        .haveSimpleNameEndingWith("Model")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx.scene..")
        .check(PRODUCT);
  }

  @Test
  void onlyComputerReadsTheEnvironment() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Desk")
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT);
  }
}
