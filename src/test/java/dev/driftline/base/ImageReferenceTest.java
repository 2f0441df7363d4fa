package dev.driftline.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImageReferenceTest {
  private static final String DIGEST = "sha256:" + "0f".repeat(32);

  private static String expand(String text) {
    return text.replace("DIGEST", DIGEST).replace("HEX", "0f".repeat(32));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bare name             | redis                        | docker.io/library/redis:latest     | 3
          namespace             | acme/api:2                   | docker.io/acme/api:2               | 1
          hub without library   | docker.io/redis:7            | docker.io/library/redis:7          | 1
          old name of the hub   | index.docker.io/acme/api:2   | docker.io/acme/api:2               | 1
          the hub's API host    | registry-1.docker.io/redis:7 | registry-1.docker.io/redis:7       | 0
          localhost             | localhost/api                | localhost/api:latest               | 1
          a port, not a tag     | store:5000/api               | store:5000/api:latest              | 1
          a tag, not a port     | store:5000                   | docker.io/library/store:5000       | 2
          upper case is a host  | Acme/api:2                   | Acme/api:2                         | 0
          IPv6                  | [fd00::7]:443/api:2          | [fd00::7]:443/api:2                | 0
          host that is a path   | a_b.test/api:2               | a_b.test/api:2                     | 0
          all separators        | a.b_c__d--e:V_1.x-y          | docker.io/library/a.b_c__d--e:V_1.x-y | 2
          digest has no latest  | acme/api@DIGEST              | docker.io/acme/api@DIGEST          | 1
          tag and digest        | quay.io/acme/api:2@DIGEST    | quay.io/acme/api:2@DIGEST          | 0
          """)
  void normalises(String why, String written, String canonical, int steps) {
    assertThat(ImageReference.parse(expand(written)).canonical()).isEqualTo(expand(canonical));
    assertThat(ImageReference.normalisationSteps(expand(written))).hasSize(steps);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          empty              | ''                        | no repository name
          upper case         | acme/Api                  | lower case
          image ID           | HEX                       | ID
          URL                | https://me:hunter2@h/api  | scheme
          port in words      | store.test:web/api        | optional port
          underscore, port   | a_b.test:5000/api         | optional port
          empty part         | acme//api                 | each part
          three underscores  | a___b                     | each part
          accent             | café                      | each part
          empty tag          | api:                      | a tag
          tag with a dot     | api:.1                    | a tag
          short digest       | api@sha256:0f             | a digest
          unknown algorithm  | api@blake3:HEX            | a digest
          """)
  void refuses(String why, String written, String reason) {
    assertThatThrownBy(() -> ImageReference.parse(expand(written)))
        .isInstanceOf(DriftlineException.class)
        .hasMessageContaining(reason)
        .hasMessageNotContaining("hunter2");
    assertThat(ImageReference.normalisationSteps(expand(written))).isEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spelt in full         | postgres         | docker.io/library/postgres:latest | true
          other tag             | postgres:16      | postgres:17                       | false
          other registry        | postgres         | quay.io/postgres                  | false
          digest beats tag      | api:1@DIGEST     | api:2@DIGEST                      | true
          pinned and not pinned | api:1@DIGEST     | api:1                             | false
          invalid, same text    | API              | API                               | true
          invalid, other text   | API              | api                               | false
          """)
  void compares(String why, String one, String other, boolean same) {
    assertThat(ImageReference.same(expand(one), expand(other))).isEqualTo(same);
    assertThat(ImageReference.same(expand(other), expand(one))).isEqualTo(same);
  }

  @Test
  void lengthLimitsCountLibraryButNotTheRegistry() {
    assertThat(ImageReference.tryParse("x".repeat(247))).isPresent();
    assertThat(ImageReference.tryParse("x".repeat(248))).isEmpty();
    assertThat(ImageReference.tryParse("quay.io/" + "x".repeat(255))).isPresent();
    assertThat(ImageReference.tryParse("x:" + "1".repeat(128))).isPresent();
    assertThat(ImageReference.tryParse("x:" + "1".repeat(129))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.", "a/", "a-", "-", "a", ":", "["})
  void hugeInputIsRefusedWithoutOverflow(String piece) {
    assertThat(ImageReference.tryParse(piece.repeat(200_000) + "a")).isEmpty();
    assertThat(ImageReference.tryParse(piece.repeat(200_000) + "!/a")).isEmpty();
  }

  @Test
  void theCanonicalFormIsAFixedPoint() {
    List<String> pieces =
        List.of(
            "a",
            "b7",
            "Z",
            ".",
            "_",
            "-",
            "/",
            "/",
            ":",
            "5000",
            "docker.io/",
            "index.docker.io/",
            "library/",
            "localhost",
            "[::1]",
            "@" + DIGEST,
            " ");
    Random random = new Random(11);
    int valid = 0;
    for (int i = 0; i < 20_000; i++) {
      String written =
          random
              .ints(1 + random.nextInt(6), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      Optional<ImageReference> image = ImageReference.tryParse(written);
      if (image.isPresent()) {
        valid++;
        String canonical = image.get().canonical();
        assertThat(ImageReference.parse(canonical)).as(written).isEqualTo(image.get());
        assertThat(ImageReference.same(written, canonical)).as(written).isTrue();
        assertThat(ImageReference.normalisationSteps(written).isEmpty())
            .as(written)
            .isEqualTo(written.equals(canonical));
      }
    }
    assertThat(valid).isGreaterThan(1_000);
  }
}
