package dev.driftline.actual.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** The program that ssh runs to ask a question. It passes it on to {@link SshQuestions}. */
final class AskPass {
  private AskPass() {}

  /** Takes the socket, ssh's process ID and the question. */
  public static void main(String[] arguments) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(arguments[0]))) {
      DataOutputStream out = new DataOutputStream(Channels.newOutputStream(channel));
      out.writeUTF(arguments[1]);
      out.writeUTF(arguments[2]);
      DataInputStream in = new DataInputStream(Channels.newInputStream(channel));
      if (!in.readBoolean()) {
        System.exit(1);
      }
      System.out.writeBytes((in.readUTF() + "\n").getBytes(UTF_8));
      System.out.flush();
    }
  }
}
