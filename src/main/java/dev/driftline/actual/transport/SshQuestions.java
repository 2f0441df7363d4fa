package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
import dev.driftline.base.OperatingSystem;
import dev.driftline.base.Secret;
import dev.driftline.base.ShellText;
import dev.driftline.base.process.Temporary;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings ssh's questions to the operator, one at a time. Answers stay in memory, so that each
 * connection does not ask again, and so that a login that timed out meanwhile can be retried.
 */
public final class SshQuestions implements AutoCloseable {
  private static final String VARIABLE = "DRIFTLINE_ASKPASS";
  private static final String SOCKET = "DRIFTLINE_QUESTIONS";

  /** An account at a host, a key's path, or a host key's yes/no. */
  private static final Pattern NAMES_ITS_SUBJECT = Pattern.compile("[@/]");

  /** {@code again} is true when ssh did not accept the last answer. */
  public record Question(String text, boolean again) {
    /** Whether it wants a yes for a host key. Anything else wants a secret. */
    public boolean aboutHostKey() {
      return text.contains("(yes/no");
    }
  }

  /** Blocks until the operator answers, or declines with an empty result. */
  public interface Operator {
    Optional<String> ask(Question question);
  }

  /** {@code givenTo} holds the ssh processes that got it: one that asks twice has rejected it. */
  private record Reply(@Nullable Secret text, Set<String> givenTo) {}

  private final Path folder;
  private final Path program;
  private final ServerSocketChannel listener;
  private final Operator operator;
  private final Map<String, Reply> replies = new ConcurrentHashMap<>();

  private SshQuestions(Path folder, Path program, ServerSocketChannel listener, Operator operator) {
    this.program = program;
    this.folder = folder;
    this.listener = listener;
    this.operator = operator;
  }

  /** Empty where there is no program for ssh to run. It then asks nothing, as in the commands. */
  public static Optional<SshQuestions> open(Operator operator) {
    return open(OperatingSystem.CURRENT, System.getProperty("jpackage.app-path"), operator);
  }

  /**
   * On Windows ssh runs the installed {@code launcher}. A batch file would cut a question at its
   * first line break, and let a server's text run as commands.
   */
  static Optional<SshQuestions> open(
      OperatingSystem system, @Nullable String launcher, Operator operator) {
    boolean scripted = system != OperatingSystem.WINDOWS;
    if (!scripted && launcher == null) {
      return Optional.empty();
    }
    try {
      Path folder = Temporary.folder();
      Path program = scripted ? writeScript(folder) : Path.of(Objects.requireNonNull(launcher));
      SshQuestions questions =
          new SshQuestions(
              folder, program, ServerSocketChannel.open(StandardProtocolFamily.UNIX), operator);
      questions.listen();
      return Optional.of(questions);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The same computer, on which ssh asks here. */
  public Computer on(Computer computer) {
    return computer.with(VARIABLE, program.toString()).with(SOCKET, socket().toString());
  }

  /** Lets a question that was declined be asked again. */
  public void forgetRefusals() {
    replies.values().removeIf(reply -> reply.text() == null);
  }

  /** The options that say whether ssh may ask. Either way, it verifies the host's key. */
  static List<String> sshOptions(Computer computer) {
    return computer.variable(VARIABLE).isPresent()
        ? List.of("BatchMode=no", "StrictHostKeyChecking=ask")
        : List.of("BatchMode=yes", "StrictHostKeyChecking=yes");
  }

  /** Keeps any ssh that the program starts, a jump host's included, from asking on the terminal. */
  public static ProcessBuilder withoutPrompts(ProcessBuilder builder) {
    builder.environment().put("SSH_ASKPASS_REQUIRE", "force");
    builder.environment().put("SSH_ASKPASS", builder.environment().getOrDefault(VARIABLE, "false"));
    // Only here, or a stack's command that runs Driftline would be taken for ssh.
    builder.environment().compute(AskPass.SOCKET, (_, _) -> builder.environment().get(SOCKET));
    return builder;
  }

  @Override
  public void close() {
    try (listener) {
      Temporary.remove(folder);
    } catch (IOException e) {
      // What is left is private, and holds no secret.
    }
  }

  private void listen() throws IOException {
    listener.bind(UnixDomainSocketAddress.of(socket()));
    Thread.ofPlatform().daemon().name("ssh-questions").start(this::serve);
  }

  private static Path writeScript(Path folder) throws IOException {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    String command =
        Stream.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-Xlog:disable",
                "-cp",
                classPath,
                AskPass.class.getName())
            .map(ShellText::word)
            .collect(Collectors.joining(" "));
    Path script =
        Files.writeString(folder.resolve("askpass"), "#!/bin/sh\nexec " + command + " \"$1\"\n");
    return Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
  }

  private void serve() {
    while (listener.isOpen()) {
      try (SocketChannel client = listener.accept()) {
        DataInputStream in = new DataInputStream(Channels.newInputStream(client));
        String ssh = in.readUTF();
        Secret answer = answer(in.readUTF(), ssh);
        DataOutputStream out = new DataOutputStream(Channels.newOutputStream(client));
        out.writeBoolean(answer != null);
        out.writeUTF(answer == null ? "" : answer.reveal());
      } catch (IOException e) {
        // That ssh has given up waiting, or this was closed.
      }
    }
  }

  private @Nullable Secret answer(String question, String ssh) {
    // An older ssh passes on a bare "Password:", and one host's answer must not go to another.
    String key = NAMES_ITS_SUBJECT.matcher(question).find() ? question : ssh + " " + question;
    Reply reply = replies.get(key);
    if (reply == null || (reply.text() != null && reply.givenTo().contains(ssh))) {
      reply =
          new Reply(
              operator.ask(new Question(question, reply != null)).map(Secret::new).orElse(null),
              new HashSet<>());
      replies.put(key, reply);
    }
    reply.givenTo().add(ssh);
    return reply.text();
  }

  private Path socket() {
    return folder.resolve("questions");
  }
}
