package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import dev.driftline.drift.fields.Formats;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Properties of the normalisers, on seeded input. */
class FormatsTest {
  private static final int ROUNDS = 2_000;

  private final Random random = new Random(7);

  @Test
  void aCleanPathIsWhatAUnixFileSystemMakesOfIt() {
    List<String> parts = List.of("a", "é b", ".", "..", "", "...");
    for (int i = 0; i < ROUNDS; i++) {
      String path =
          random
              .ints(5, 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining("/", "/", ""));
      String ascii = path.replace('é', 'e');
      assertThat(Formats.cleanPath(path).replace('é', 'e'))
          .isEqualTo(
              Path.of(ascii.replaceAll("/+", "/")).normalize().toString().replace('\\', '/'));
    }
  }

  @Test
  void anAddressKeepsItsValueAndHasOneSpelling() {
    for (int i = 0; i < ROUNDS; i++) {
      int[] groups = random.ints(8, 0, 3).map(group -> group * 0xab).toArray();
      String padded =
          Arrays.stream(groups).mapToObj("%04X"::formatted).collect(Collectors.joining(":"));
      String canonical = Addresses.canonical(padded);
      assertThat(InetAddress.ofLiteral(canonical)).isEqualTo(InetAddress.ofLiteral(padded));
      assertThat(Addresses.canonical(canonical)).isEqualTo(canonical);
    }
  }

  @Test
  void aSizeLosesNoByte() {
    for (int i = 0; i < ROUNDS; i++) {
      long bytes = random.nextLong(1, 5_000) << random.nextInt(45);
      String size = Formats.byteSize(bytes);
      int unit = "bkmgt".indexOf(size.charAt(size.length() - 1));
      assertThat(Long.parseLong(size.substring(0, size.length() - 1)) << (10 * unit))
          .isEqualTo(bytes);
    }
  }

  @Test
  void cpusInSinglePrecisionEqualTheExactNumber() {
    for (int hundredths = 1; hundredths <= 25_600; hundredths++) {
      long composes = (long) ((float) (hundredths / 100.0) * 1e9f);
      assertThat(Formats.cpus(Json.array().numberNode(composes)))
          .isEqualTo(Formats.cpus(Json.array().numberNode(hundredths * 10_000_000L)));
    }
  }
}
