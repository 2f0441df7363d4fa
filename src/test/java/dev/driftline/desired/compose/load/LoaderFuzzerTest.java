package dev.driftline.desired.compose.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LoaderFuzzerTest {
  private static final List<String> PIECES =
      List.of(
          "80", "1", "s", "m", ":", "-", "/", "=", "a", "$", "${A", ":-", "}", "{", "[", "]", "\"",
          "'", "\\", " ", "\n", ",", "#", "(", "é", "name: a", "user: a", "&a ", "*a", "!reset ",
          "\t");

  static IntStream targets() {
    return IntStream.range(0, LoaderFuzzer.TARGETS);
  }

  @ParameterizedTest(name = "target {0}")
  @MethodSource("targets")
  void randomInputLoadsOrIsRefusedWithAMessage(int target) {
    Random random = new Random(target);
    Set<Boolean> outcomes = new HashSet<>();
    for (int run = 0; run < 1_000; run++) {
      String input =
          random
              .ints(1 + random.nextInt(1 + run % 8), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      outcomes.add(LoaderFuzzer.loads(target, (run == 0 ? "1s" : input).getBytes(UTF_8)));
    }

    assertThat(outcomes).containsExactlyInAnyOrder(true, false);
  }
}
