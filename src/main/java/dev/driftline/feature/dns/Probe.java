package dev.driftline.feature.dns;

import dev.driftline.actual.state.Inventory;
import dev.driftline.drift.survey.ProbeResult;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Questions for one container's resolver: the program that asks them, and what its result means.
 */
public final class Probe {
  public static final String RESULT_PATH = "/answers";

  /** For one run, which keeps its result small. */
  public static final int MOST_NAMES = 100;

  private static final int NO_SUCH_NAME = 3;

  private record Question(String spelling, int type) {}

  private final List<String> names;
  private final ResolvConf resolver;
  private final List<Question> questions;

  public Probe(List<String> names, String resolvConf) {
    this.names = names;
    this.resolver = ResolvConf.parse(resolvConf);
    this.questions =
        names.stream()
            .filter(Probe::canAsk)
            .flatMap(name -> resolver.spellings(name).stream())
            .distinct()
            .flatMap(spelling ->
                Stream.of(new Question(spelling, Packets.A), new Question(spelling, Packets.AAAA)))
            .toList();
  }

  public static boolean canAsk(String name) {
    return Packets.isName(name.replaceFirst("\\.$", ""));
  }

  /** Throws for a host on which it cannot run. */
  public byte[] program(Inventory host) {
    List<byte[]> packets =
        IntStream.range(0, questions.size())
            .mapToObj(
                id -> Packets.question(id, questions.get(id).spelling(), questions.get(id).type()))
            .toList();
    return ProbeProgram.of(
        Processor.of(host.info()),
        new InetSocketAddress(resolver.server(), 53),
        packets,
        RESULT_PATH);
  }

  public Duration longestWait() {
    return ProbeProgram.longestWait(questions.size());
  }

  public List<ProbeResult> results(byte[] result, Viewpoint viewpoint) {
    Map<Question, Packets.Answer> answers = new HashMap<>();
    for (int at = 0; at + Packets.LARGEST <= result.length; at += Packets.LARGEST) {
      Packets.answer(ByteBuffer.wrap(result).slice(at, Packets.LARGEST))
          .filter(answer -> answer.id() < questions.size())
          .ifPresent(answer -> answers.put(questions.get(answer.id()), answer));
    }
    return names.stream()
        .map(name -> {
          List<String> spellings = resolver.spellings(name);
          List<String> answer =
              spellings.stream()
                  .map(spelling -> addresses(answers, spelling))
                  .filter(addresses -> !addresses.isEmpty())
                  .findFirst()
                  .orElse(List.of());
          return viewpoint
              .expect(spellings)
              .beside(name, answer, answer.isEmpty() ? problem(name, answers) : null);
        })
        .toList();
  }

  private static List<String> addresses(Map<Question, Packets.Answer> answers, String spelling) {
    return Stream.of(Packets.A, Packets.AAAA)
        .flatMap(type -> Stream.ofNullable(answers.get(new Question(spelling, type))))
        .flatMap(answer -> answer.addresses().stream())
        .toList();
  }

  private String problem(String name, Map<Question, Packets.Answer> answers) {
    if (!canAsk(name)) {
      return "DNS cannot carry this name: each part takes up to 63 letters, digits, hyphens and underscores.";
    }
    Packets.Answer answer =
        answers.get(new Question(resolver.spellings(name).getFirst(), Packets.A));
    String server = "The name server " + resolver.server().getHostAddress();
    if (answer == null) {
      return server + " did not reply.";
    }
    return server
        + (answer.code() == 0 || answer.code() == NO_SUCH_NAME
            ? " has no address for it."
            : " does not have it, and could not ask another.");
  }
}
