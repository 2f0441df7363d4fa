package dev.driftline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.driftline.base.process.Programs;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.Mode;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  /** A package may use only those before it. */
  private static final List<String> LAYERS =
      List.of("base", "actual", "desired", "drift", "mode", "feature", "fleet", "app");

  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  private static String[] packages(String names) {
    return Stream.of(names.split(" "))
        .map(name -> "dev.driftline." + name + "..")
        .toArray(String[]::new);
  }

  @Test
  void everyPackageHasALayerAndUsesNoLaterOne() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.driftline")
        .should()
        .resideOutsideOfPackages(packages(String.join(" ", LAYERS)))
        .check(PRODUCT);
    for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(LAYERS.get(layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(String.join(" ", LAYERS.subList(layer + 1, LAYERS.size()))))
          .check(PRODUCT);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"(*).(*)..", "(*).(*).(*)..", "(**)"})
  void packagesFormNoCycleAtAnyDepth(String depth) {
    slices().matching("dev.driftline." + depth).should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void noPackageOutgrowsAGlance() {
    assertThat(
            PRODUCT.stream()
                .filter(
                    type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                .collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
        .allSatisfy((name, classes) -> assertThat(classes).as(name).isLessThanOrEqualTo(32));
  }

  @Test
  void onlyTheModesKnowWhichOneAStackHas() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("mode desired.workspace"))
        .should()
        .accessFieldWhere(
            com.tngtech.archunit.base.DescribedPredicate.describe(
                "a mode is named",
                access -> access.getTargetOwner().isEquivalentTo(StackConfig.ModeName.class)))
        .orShould()
        .dependOnClassesThat(
            JavaClass.Predicates.implement(Mode.class)
                .or(JavaClass.Predicates.implement(LoadedStack.class)))
        .check(PRODUCT);
  }

  @Test
  void whatDecidesReachesNeitherHostNorDisk() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                "desired.compose drift.check drift.plan mode.compose.translate mode.compose.compare mode.compose.check mode.compose.plan"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages("actual.engine actual.read actual.files"))
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class, ProcessBuilder.class)
        .check(PRODUCT);
  }

  @Test
  void javaFxStaysInTheWindowAndControlsOutOfViewModels() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("app.ui"))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "dev.driftline.app.ui.*..")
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
        .doNotHaveSimpleName("Computer")
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT);
  }

  @Test
  void onlyProgramsStartsAProcess() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Programs.class)
        .should()
        .accessTargetWhere(
            com.tngtech.archunit.base.DescribedPredicate.describe(
                "a process is started",
                access ->
                    (access.getTargetOwner().isEquivalentTo(ProcessBuilder.class)
                            && access.getName().startsWith("start"))
                        || (access.getTargetOwner().isEquivalentTo(Runtime.class)
                            && access.getName().equals("exec"))))
        .check(PRODUCT);
  }

  /** {@code LoadCache} skips a load when its source files answer as before. */
  @Test
  void theLoaderReachesFilesOnlyThroughSourceFiles() {
    noClasses()
        .that()
        .resideInAPackage("..desired.compose..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(java.nio.file.Files.class)
        .check(PRODUCT);
  }
}
