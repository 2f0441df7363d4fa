package dev.driftline.feature.dns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Background;
import dev.driftline.base.Computer;
import dev.driftline.base.process.Programs;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeTest {
  @Test
  void theScriptSendsEachQuestionWholeAndKeepsTheAnswersThatCome() throws Exception {
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"))) {
      server.setSoTimeout(60_000);
      // Question 10 holds a line feed, at which a shell would split its output.
      List<byte[]> questions =
          IntStream.range(0, 16).mapToObj(id -> Packets.question(id, "db", Packets.A)).toList();
      String script =
          Probe.script((InetSocketAddress) server.getLocalSocketAddress(), questions, 2);
      Future<List<String>> printed =
          Background.start("bash", () -> bash(script, Computer.current()));
      for (int id = 0; id < questions.size(); id++) {
        DatagramPacket asked = new DatagramPacket(new byte[512], 512);
        server.receive(asked);
        assertThat(Arrays.copyOf(asked.getData(), asked.getLength())).isEqualTo(questions.get(id));
        if (id % 5 == 0) {
          byte[] reply = reply(Packets.A, new byte[] {10, 0, 0, (byte) id});
          reply[1] = (byte) id;
          server.send(new DatagramPacket(reply, reply.length, asked.getSocketAddress()));
        }
      }
      assertThat(Probe.answers(printed.get()))
          .containsExactlyElementsOf(
              IntStream.of(0, 5, 10, 15)
                  .mapToObj(id -> new Packets.Answer(id, 0, List.of("10.0.0." + id)))
                  .toList());
    }
  }

  @Test
  void saysWhatTheHostLacks(@TempDir Path empty) {
    String script =
        Probe.script(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), List.of(), 1);
    List<String> printed = bash(script, Computer.current().with("PATH", empty.toString()));
    assertThatThrownBy(() -> Probe.answers(printed))
        .hasMessageContaining("needs bash, base64, dd and timeout");
  }

  private static List<String> bash(String script, Computer computer) {
    Path bash = Computer.current().program("bash").orElseThrow();
    return Programs.run(computer.process(bash, List.of("-c", script)), "", Duration.ofMinutes(1))
        .output()
        .lines()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fd00::2", "::1", "fd00::", "::", "fd00:0:1::1:0:0", "1:2:3:4:5:6:0:8"})
  void spellsAnAddressAsTheEngineDoes(String address) {
    byte[] reply = reply(Packets.AAAA, InetAddress.ofLiteral(address).getAddress());
    assertThat(Packets.answer(ByteBuffer.wrap(reply)).orElseThrow().addresses())
        .containsExactly(address);
  }

  @Test
  void aDamagedAnswerGivesNoMoreThanItHolds() {
    Random random = new Random(6);
    for (int i = 0; i < 5000; i++) {
      byte[] reply = reply(Packets.A, new byte[4]);
      reply[random.nextInt(reply.length)] = (byte) random.nextInt();
      Optional<Packets.Answer> answer =
          Packets.answer(ByteBuffer.wrap(reply, 0, random.nextInt(reply.length + 1)));
      assertThat(answer.stream().flatMap(each -> each.addresses().stream())).hasSizeLessThan(2);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Docker's own     | search lan;options ndots:0       | db   | db db.lan
          Uncloud's        | search internal.;options ndots:1 | DB   | db.internal db
          enough dots      | search internal.                 | rr.a | rr.a rr.a.internal
          a final dot      | search lan                       | db.  | db
          no search domain | search .                         | db   | db
          """)
  void triesSearchDomainsInOrder(String why, String lines, String name, String spellings) {
    ResolvConf conf =
        ResolvConf.parse(
            "# made by Docker\nnameserver ::1\nnameserver 127.0.0.11\n" + lines.replace(';', '\n'));
    assertThat(conf.server().getHostAddress()).isEqualTo("127.0.0.11");
    assertThat(String.join(" ", conf.spellings(name))).isEqualTo(spellings);
  }

  private static byte[] reply(int type, byte[] address) {
    return HexFormat.of()
        .parseHex(
            "000781800001000100000000"
                + "0264620000010001"
                + "c00c%04x000100000000%04x".formatted(type, address.length)
                + HexFormat.of().formatHex(address));
  }
}
