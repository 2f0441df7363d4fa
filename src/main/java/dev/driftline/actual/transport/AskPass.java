package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Computer;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.stream.Stream;

/** The program that ssh runs to ask a question. It passes it on to {@link SshQuestions}. */
public final class AskPass {
  /** Names the socket, and so tells Driftline's launcher that ssh has run it. */
  static final String SOCKET = "DRIFTLINE_ASKPASS_SOCKET";

  private AskPass() {}

  public static boolean isCalled(Computer computer) {
    return computer.variable(SOCKET).isPresent();
  }

  /** Takes the question. */
  public static void main(String[] arguments) throws IOException {
    Computer computer = Computer.current();
    // With this, ssh only says "touch your key" and wants no answer.
    if (computer.variable("SSH_ASKPASS_PROMPT").equals(Optional.of("none"))) {
      return;
    }
    String socket = computer.variable(SOCKET).orElseThrow();
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      DataOutputStream out = new DataOutputStream(Channels.newOutputStream(channel));
      out.writeUTF(Long.toString(ssh()));
      out.writeUTF(String.join(" ", arguments));
      DataInputStream in = new DataInputStream(Channels.newInputStream(channel));
      if (!in.readBoolean()) {
        System.exit(1);
      }
      System.out.writeBytes((in.readUTF() + "\n").getBytes(UTF_8));
      System.out.flush();
    }
  }

  /** The nearest ancestor that is another program, as Windows' launcher starts itself again. */
  private static long ssh() {
    ProcessHandle self = ProcessHandle.current();
    return Stream.iterate(
            self.parent(), Optional::isPresent, found -> found.flatMap(ProcessHandle::parent))
        .flatMap(Optional::stream)
        .filter(process -> !process.info().command().equals(self.info().command()))
        .findFirst()
        .orElse(self)
        .pid();
  }
}
