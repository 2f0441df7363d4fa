package dev.driftline.mode.uncloud;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PortSpecTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https is implied          | a.example.com:80          | a.example.com:80/https                    | true
          the cluster's name added  | a.example.com:80          | a.example.com:80/https web.x.dev:80/https | true
          the cluster's name only   | 80/http                   | web.x.dev:80/http                         | true
          already under the cluster | a.x.dev:80                | a.x.dev:80/https                          | true
          tcp is implied on a host  | 127.0.0.1:53:5353@host    | 127.0.0.1:53:5353/tcp@host                | true
          a range of addresses      | 10.0.0.0/8:53:53/udp@host | 10.0.0.0/8:53:53/udp@host                 | true
          IPv6 spelled out          | [0:0::1]:53:53@host       | [::1]:53:53/tcp@host                      | true
          any order                 | 1:1@host 2:2@host         | 2:2/tcp@host 1:1/tcp@host                 | true
          another hostname          | a.example.com:80          | b.example.com:80/https                    | false
          a hostname dropped        | 80/https                  | a.example.com:80/https web.x.dev:80/https | false
          another port              | 80/http                   | web.x.dev:81/http                         | false
          another protocol          | 53:53@host                | 53:53/udp@host                            | false
          """)
  void comparesTheFileWithTheLabel(String why, String file, String label, boolean same) {
    assertThat(PortSpec.same("web", ports(file), ports(label))).isEqualTo(same);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "70000",
        "80@host",
        "80:80/http@host",
        "nodot:80",
        "a.example.com:80/tcp",
        "80-90:80@host",
        "80/sctp"
      })
  void refusesWhatUncloudWould(String text) {
    assertThat(PortSpec.parse(text)).isEmpty();
  }

  @Test
  void readsBackWhatItWrites() {
    Random random = new Random(6);
    for (int i = 0; i < 2000; i++) {
      boolean onHost = random.nextBoolean();
      List<String> fronts =
          onHost
              ? List.of("", "10.0.0.1", "[fd00::1]", "[fd00::]/64")
              : List.of("", "a.example.com");
      PortSpec port =
          new PortSpec(
              fronts.get(random.nextInt(fronts.size())),
              onHost || random.nextBoolean() ? random.nextInt(1, 65_536) : 0,
              random.nextInt(1, 65_536),
              onHost ? "udp" : "http",
              onHost);
      assertThat(PortSpec.parse(port.toString())).contains(port);
    }
  }

  private static List<PortSpec> ports(String text) {
    return Arrays.stream(text.split(" ", -1))
        .map(each -> PortSpec.parse(each).orElseThrow())
        .toList();
  }
}
