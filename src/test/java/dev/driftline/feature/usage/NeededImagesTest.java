package dev.driftline.feature.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.usage.DiskUsage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NeededImagesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ARG REG=reg.lan~FROM ${REG}/base:1 |         | true
          ARG REG~FROM $REG/base:1           | reg.lan | true
          FROM ${REG:-reg.lan}/base:1        |         | true
          ARG REG=reg.lan~FROM ${REG}/base:1 | other   | false
          """)
  void aBaseImageMayBeSpelledWithArguments(String dockerfile, String registry, boolean needed) {
    NeededImages images = new NeededImages();
    images.addDockerfile(
        dockerfile.replace('~', '\n'),
        registry == null ? Map.of() : Map.of("REG", registry),
        "a build");

    assertThat(
            images
                .why(
                    new DiskUsage.StoredImage(
                        "sha256:ab", List.of("reg.lan/base:1"), List.of(), 0, false))
                .isPresent())
        .isEqualTo(needed);
  }
}
