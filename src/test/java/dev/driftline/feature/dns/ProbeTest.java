package dev.driftline.feature.dns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.base.process.Programs;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeTest {
  /** Under QEMU, as the lab's hosts have only one kind of processor. */
  @ParameterizedTest
  @EnumSource(Processor.class)
  void theProgramSavesTheAnswersThatComeThoughMostAreLateOrMissing(
      Processor processor, @TempDir Path folder) throws Exception {
    Computer computer = Computer.current();
    Optional<Path> qemu = computer.program("qemu-" + processor.name().toLowerCase(Locale.ROOT));
    assumeTrue(qemu.isPresent(), "qemu-user is not installed");
    try (DatagramSocket server = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"))) {
      server.setSoTimeout(60_000);
      List<byte[]> questions =
          IntStream.range(0, 18).mapToObj(id -> Packets.question(id, "db", Packets.A)).toList();
      // Of the first batch, one reply comes in time, two come late, and the rest never.
      Map<Integer, List<Integer>> repliesAfter =
          Map.of(15, List.of(15), 16, List.of(0, 1, 16), 17, List.of(17));
      Path result = folder.resolve("answers");
      Path program =
          Files.write(
              folder.resolve("program"),
              ProbeProgram.of(
                  processor,
                  (InetSocketAddress) server.getLocalSocketAddress(),
                  questions,
                  result.toString()));
      assertThat(program.toFile().setExecutable(true)).isTrue();
      Process process = Programs.start(computer.process(qemu.get(), List.of(program.toString())));
      try {
        for (int id = 0; id < questions.size(); id++) {
          DatagramPacket asked = new DatagramPacket(new byte[512], 512);
          server.receive(asked);
          assertThat(Arrays.copyOf(asked.getData(), asked.getLength()))
              .isEqualTo(questions.get(id));
          for (int answered : repliesAfter.getOrDefault(id, List.of())) {
            byte[] reply = reply(Packets.A, new byte[] {10, 0, 0, (byte) answered});
            reply[1] = (byte) answered;
            server.send(new DatagramPacket(reply, reply.length, asked.getSocketAddress()));
          }
        }
        assertThat(process.waitFor()).isZero();
      } finally {
        Programs.end(process);
      }
      ByteBuffer blocks = ByteBuffer.wrap(Files.readAllBytes(result));
      assertThat(
              IntStream.range(0, blocks.limit() / Packets.LARGEST)
                  .mapToObj(block ->
                      Packets.answer(blocks.slice(block * Packets.LARGEST, Packets.LARGEST)))
                  .flatMap(Optional::stream))
          .containsExactlyElementsOf(
              IntStream.of(15, 0, 1, 16, 17)
                  .mapToObj(id -> new Packets.Answer(id, 0, List.of("10.0.0." + id)))
                  .toList());
      assertThat(ProbeProgram.longestWait(questions.size())).hasSeconds(10);
    }
  }

  @Test
  void saysWhereItCannotRun() {
    assertThatThrownBy(
            () -> Processor.of(Json.object().put("OSType", "linux").put("Architecture", "armv7l")))
        .hasMessage(
            "The probe runs on Linux for x86-64 and ARM64 only, and this host is linux/armv7l.");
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
