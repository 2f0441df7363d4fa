package dev.driftline.app.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.FieldComparison;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageCaseTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          two spellings      | docker.io/library/redis:7 | redis:7                | RESPELLED | RESPELLED
          another tag        | docker.io/library/redis:8 | redis:7                | DIFFERS   | DIFFERENT_TAG
          another repository | valkey/valkey:7           | redis:7                | DIFFERS   | DIFFERENT_IMAGE
          the tag moved      | redis:7 (0123456789ab)    | redis:7 (ba9876543210) | DIFFERS   | MOVED_TAG
          the same           | redis:7                   | redis:7                | MATCHES   |
          ignored            | redis:8                   | redis:7                | IGNORED   |
          """)
  void tellsApart(
      String why,
      String desired,
      String actual,
      FieldComparison.Verdict verdict,
      ImageCase expected) {
    assertThat(ImageCase.of(Reports.field("image", desired, actual, verdict)))
        .isEqualTo(Optional.ofNullable(expected));
  }
}
