package dev.driftline.app.ui.detail;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmphasisTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a tag            | web:2.14   | web:2.4    | web:2.[14]
          all of it        | safe       | debug      | [safe]
          in the middle    | a --x 1 b  | a --x 2 b  | a --x [1] b
          only added       | a b        | a          | a[ b]
          only removed     | a          | a b        | a[]
          repeated words   | a a a      | a a        | a a[ a]
          masked alike     | (secret)   | (secret)   | (secret)[]
          beyond the BMP   | x😀        | x😁        | x[😀]
          """)
  void marks(String why, String value, String other, String expected) {
    Emphasis parts = Emphasis.of(value, other);
    assertThat(parts.before() + "[" + parts.differing() + "]" + parts.after()).isEqualTo(expected);
  }

  @Test
  void neverLosesOrRepeatsText() {
    Random random = new Random(7);
    Supplier<String> text =
        () ->
            random
                .ints(random.nextInt(12), 0, 5)
                .mapToObj(i -> "ab :\n".substring(i, i + 1))
                .collect(Collectors.joining());
    for (int round = 0; round < 2000; round++) {
      String value = text.get();
      Emphasis parts = Emphasis.of(value, text.get());
      assertThat(parts.before() + parts.differing() + parts.after()).isEqualTo(value);
    }
  }
}
