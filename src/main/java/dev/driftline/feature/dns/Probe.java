package dev.driftline.feature.dns;

import dev.driftline.base.DriftlineException;
import dev.driftline.drift.survey.ProbeResult;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks one container's resolver for names. The host's own bash sends the questions from inside the
 * container's network, so the container needs no shell and the host no image.
 */
public final class Probe {
  /** Few enough that their answers fit in the socket's buffer. */
  private static final int QUESTIONS_AT_ONCE = 16;

  /** Longer than Docker's resolver waits for another server. */
  private static final int WAIT_SECONDS = 5;

  private static final String READY = "ready";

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

  /**
   * {@code bash} runs a script in the container's network, and returns the lines that it printed.
   */
  public List<ProbeResult> run(Function<String, List<String>> bash, Viewpoint viewpoint) {
    Map<Question, Packets.Answer> answers = new HashMap<>();
    InetSocketAddress server = new InetSocketAddress(resolver.server(), 53);
    IntStream.range(0, questions.size())
        .mapToObj(
            id -> Packets.question(id, questions.get(id).spelling(), questions.get(id).type()))
        .gather(Gatherers.windowFixed(QUESTIONS_AT_ONCE))
        .flatMap(batch -> answers(bash.apply(script(server, batch, WAIT_SECONDS))).stream())
        .filter(answer -> answer.id() < questions.size())
        .forEach(answer -> answers.put(questions.get(answer.id()), answer));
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
              .compare(name, answer, answer.isEmpty() ? problem(name, answers) : null);
        })
        .toList();
  }

  /**
   * Each write to the socket is one datagram, so {@code dd} joins a question into one write. Each
   * read is one too, and {@code dd} pads it to a whole block, which keeps the answers apart.
   */
  static String script(InetSocketAddress server, List<byte[]> packets, int seconds) {
    return """
    exec 2>/dev/null
    hash base64 dd timeout && echo %s || exit
    exec 3<>/dev/udp/%s/%s || exit
    for packet in %s; do echo "$packet" | base64 -d | dd obs=512 >&3; done
    timeout %s dd bs=%s count=%s conv=sync <&3 | base64
    """
        .formatted(
            READY,
            server.getAddress().getHostAddress(),
            server.getPort(),
            packets.stream()
                .map(Base64.getEncoder()::encodeToString)
                .collect(Collectors.joining(" ")),
            seconds,
            Packets.LARGEST,
            packets.size());
  }

  static List<Packets.Answer> answers(List<String> printed) {
    int start = printed.indexOf(READY) + 1;
    if (start == 0) {
      throw new DriftlineException(
          "The probe needs bash, base64, dd and timeout on the host. Install what it lacks.");
    }
    ByteBuffer blocks =
        ByteBuffer.wrap(
            Base64.getMimeDecoder()
                .decode(String.join("", printed.subList(start, printed.size()))));
    return IntStream.range(0, blocks.limit() / Packets.LARGEST)
        .mapToObj(block -> Packets.answer(blocks.slice(block * Packets.LARGEST, Packets.LARGEST)))
        .flatMap(Optional::stream)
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
