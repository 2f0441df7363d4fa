package dev.driftline.feature.updates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.desired.workspace.UpdateRules.Step;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionTest {
  private static String step(String from, String to) {
    return Version.of(from)
        .flatMap(one -> Version.of(to).flatMap(one::stepTo))
        .map(Step::word)
        .orElse("none");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1.9.2                         | 1.9.10                        | patch
          1.9.10                        | 1.10.0                        | minor
          9                             | 10                            | major
          v0.28                         | v0.29                         | minor
          16.2-alpine                   | 16.4-alpine                   | minor
          16-alpine3.20                 | 17-alpine3.20                 | major
          4.9.0.9                       | 4.9.0.12                      | patch
          4.6.2-r0-ls9                  | 4.6.2-r0-ls10                 | patch
          4.6.2-r9-ls300                | 4.6.3-r0-ls2                  | patch
          16.4.0-debian-12-r9           | 16.4.0-debian-12-r10          | patch
          5.0.0-9                       | 5.0.0-10                      | patch
          17.0.9_9-jdk                  | 17.0.10_7-jdk                 | patch
          8u92-b14-jdk                  | 8u392-b08-jdk                 | patch
          v1.30.2-k3s1                  | v1.30.2-k3s2                  | patch
          1.43.3.10896-cb3ebc72d        | 1.43.3.10900-0a1b2c3d4        | patch
          1.43.3.10896-cb3ebc72d        | 1.43.4.11000-123456789        | patch
          1.32.8.7639-fb6452ebf-ls195   | 1.40.0.7998-c29d4c0c8-ls210   | minor
          2026-08-10                    | 2026-08-28                    | patch
          2026-12-28                    | 2027-01-04                    | major
          2024.12.5                     | 2025.1.0                      | major
          24.10                         | 25.04                         | major
          19.03.15                      | 24.0.7                        | major
          bookworm-20240926-slim        | bookworm-20241016-slim        | major
          RELEASE.2025-04-22T22-12-26Z  | RELEASE.2025-04-22T23-01-02Z  | patch
          9.4-1227.1726694542           | 9.5-1228.1731604394           | minor
          amd64-2.9.3                   | amd64-2.10.0                  | minor
          version-v1.2.3                | version-v1.3.0                | minor
          pg16                          | pg17                          | major
          2.1.0-rc9                     | 2.1.0-rc10                    | patch
          2.1.0-beta.3                  | 2.1.0-rc.1                    | patch
          2.1.0-rc1                     | 2.1.0                         | patch
          3.13.0b3-slim                 | 3.13.0-slim                   | patch
          7.2.0-v10                     | 7.4.0-v1                      | minor
          2022-CU14-ubuntu-22.04        | 2022-CU16-ubuntu-22.04        | patch
          v2.1.0.5_stable_2025-03-04-ls241 | v2.2.0.1_stable_2026-01-09-ls270 | minor
          2.1.0-cu118                   | 2.1.0-cu121                   | none
          10.11.4                       | 20.04.1                       | none
          10.11.4                       | 2021.12.16                    | none
          120.1.4                       | 2021.12.16                    | none
          2026-08-28                    | 2026-08-10                    | none
          4.9.0.12                      | 4.9.0.9                       | none
          12.3                          | 12.3.3                        | none
          2.27.1                        | windowsltsc2022-amd64-2.9.3   | none
          1.43.3.10896-cb3ebc72d        | 1.43.3.9999-ffffffffa         | none
          1.43.3.10896-cb3ebc72d        | 1.43.3.10896-ffffffffa        | none
          4.6.2                         | 20.04.1                       | none
          16                            | 20240101                      | none
          8                             | 608111629                     | none
          1.2.3                         | v1.2.4                        | none
          16.2-alpine                   | 16.5                          | none
          16.2-alpine                   | 16.6-bookworm                 | none
          16.2-alpine3.19               | 16.2-alpine3.20               | none
          16.4.0-debian-11-r2           | 16.4.0-debian-12-r2           | none
          3.9-eclipse-temurin-17        | 3.9-eclipse-temurin-21        | none
          2.0.1                         | 2.1.0-rc1                     | none
          2.0.1                         | 2.1.0-beta                    | none
          2.0.1                         | 2.1.0-dev                     | none
          2.0.1                         | 2.1.0-1                       | none
          2.0.1-r1                      | 2.1.0-rc1                     | none
          17-alpine                     | 18beta1-alpine                | none
          3.12.4                        | 3.13.0a1                      | none
          2.1.0                         | 2.1.0-rc1                     | none
          latest-arm32                  | latest-arm64                  | none
          pr-12                         | pr-13                         | none
          sha-1a2b3c4                   | sha-9a2b3c4                   | none
          1234abc                       | 2234abc                       | none
          latest                        | 1.0                           | none
          """)
  void decidesTheStep(String from, String to, String expected) {
    assertThat(step(from, to)).isEqualTo(expected);
  }

  @Test
  void ordersTagsOfOneShapeAsTheirNumbers() {
    Random random = new Random(17);
    for (int round = 0; round < 3000; round++) {
      String shape =
          pick(random, "", "v", "amd64-", "release-")
              + pick(random, "@", "@.@", "@.@.@", "@.@.@.@");
      int parts = (int) shape.chars().filter(each -> each == '@').count();
      shape += pick(random, "", "-alpine", "-ls@", "-r@-ls@", "-debian-12-r@", "-#", "-#-ls@");
      int[] one = random.ints(6, 0, 13).toArray();
      int[] other =
          IntStream.of(one)
              .map(number -> random.nextBoolean() ? number : random.nextInt(13))
              .toArray();
      int used = (int) shape.chars().filter(each -> each == '@').count();
      int differs = Arrays.mismatch(one, 0, used, other, 0, used);
      String expected =
          differs < 0 || other[differs] < one[differs]
              ? "none"
              : List.of("major", "minor", "patch").get(differs < parts ? Math.min(differs, 2) : 2);
      String from = fill(shape, one, random);
      String to = fill(shape, other, random);

      assertThat(step(from, to)).as("%s to %s", from, to).isEqualTo(expected);
      assertThat(step(from, to + pick(random, "-rc1", "-beta.2", "-slim")))
          .as("%s to more than %s", from, to)
          .isEqualTo("none");
    }
  }

  @Test
  void offersAmongAnyTagsNeverLeadBackAndIgnoreTheirOrder() {
    Random random = new Random(18);
    List<String> tags =
        Stream.generate(() ->
                Stream.generate(() ->
                        pick(
                            random, "1", "2", "10", "2024", "07", ".", ".", "-", "_", "v", "rc",
                            "b", "ls", "abcdef1"))
                    .limit(1 + random.nextInt(6))
                    .collect(Collectors.joining()))
            .limit(600)
            .distinct()
            .toList();
    int offered = 0;
    for (String tag : tags.subList(0, 120)) {
      Map<Step, List<String>> newer = new NewerTags(tag, UpdateRules.DEFAULT).among(tags);
      assertThat(new NewerTags(tag, UpdateRules.DEFAULT).among(tags.reversed())).isEqualTo(newer);
      for (String offer : newer.values().stream().flatMap(List::stream).toList()) {
        assertThat(step(offer, tag)).as("%s back to %s", offer, tag).isEqualTo("none");
        offered++;
      }
    }
    assertThat(offered).isGreaterThan(20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          ''     ; MAJOR ; ''                                          ; {MINOR=[16.10-a3.19, 16.4-a3.19], MAJOR=[17.0-a3.19]}
          16.10-a3.19 ; MINOR ; ''                                     ; {MINOR=[16.4-a3.19]}
          ''     ; PATCH ; ''                                          ; {}
          ''     ; MAJOR ; 1[67]\\.[04].*                              ; {MINOR=[16.4-a3.19], MAJOR=[17.0-a3.19]}
          ''     ; MINOR ; (?<major>\\d+)\\.(?<minor>\\d)-a3\\.(?<build>\\d+) ; {PATCH=[16.2-a3.20], MINOR=[16.4-a3.20, 16.4-a3.19]}
          """)
  void followsTheRules(String skip, Step largest, String pattern, String expected) {
    assertThat(
            new NewerTags(
                    "16.2-a3.19", new UpdateRules(List.of(skip), largest, pattern, Duration.ZERO))
                .among(
                    List.of(
                        "16.2-a3.20",
                        "16.4-a3.19",
                        "16.4-a3.20",
                        "16.10-a3.19",
                        "17.0-a3.19",
                        "latest")))
        .hasToString(expected);
  }

  private static String fill(String shape, int[] numbers, Random random) {
    String tag = shape.replace("#", "%08xa".formatted(random.nextInt()));
    for (int number : numbers) {
      tag = tag.replaceFirst("@", String.valueOf(number));
    }
    return tag;
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
