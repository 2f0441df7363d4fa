package dev.driftline.feature.dns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** DNS questions and answers on the wire, as far as addresses need. */
final class Packets {
  /** The answer size that each question offers to take. */
  static final int LARGEST = 4096;

  static final int A = 1;
  static final int AAAA = 28;

  private static final Pattern LABEL = Pattern.compile("[\\w-]{1,63}");
  private static final int LONGEST_NAME = 253;
  private static final int INTERNET = 1;
  private static final int OPT = 41;
  private static final int RECURSION_DESIRED = 0x0100;
  private static final int RESPONSE = 0x8000;

  /** {@code code} is 0 for success and 3 for no such name. */
  record Answer(int id, int code, List<String> addresses) {}

  private Packets() {}

  static boolean isName(String name) {
    return name.length() <= LONGEST_NAME
        && Arrays.stream(name.split("\\.", -1)).allMatch(LABEL.asMatchPredicate());
  }

  static byte[] question(int id, String name, int type) {
    ByteBuffer out = ByteBuffer.allocate(LONGEST_NAME + 64);
    IntStream.of(id, RECURSION_DESIRED, 1, 0, 0, 1).forEach(word -> out.putShort((short) word));
    for (String label : name.split("\\.", -1)) {
      out.put((byte) label.length()).put(label.getBytes(UTF_8));
    }
    out.put((byte) 0).putShort((short) type).putShort((short) INTERNET);
    out.put((byte) 0).putShort((short) OPT).putShort((short) LARGEST).putInt(0).putShort((short) 0);
    return Arrays.copyOf(out.array(), out.position());
  }

  /** Empty for anything but a whole answer. */
  static Optional<Answer> answer(ByteBuffer in) {
    try {
      int id = in.getChar();
      int flags = in.getChar();
      int questions = in.getChar();
      int records = in.getChar();
      skip(in, 4);
      for (int i = 0; i < questions; i++) {
        skipName(in);
        skip(in, 4);
      }
      List<String> addresses = new ArrayList<>();
      for (int i = 0; i < records; i++) {
        skipName(in);
        int type = in.getChar();
        skip(in, 6);
        byte[] data = new byte[in.getChar()];
        in.get(data);
        if (type == A || type == AAAA) {
          addresses.add(text(InetAddress.getByAddress(data)));
        }
      }
      return (flags & RESPONSE) == 0
          ? Optional.empty()
          : Optional.of(new Answer(id, flags & 0xf, addresses));
    } catch (BufferUnderflowException | IllegalArgumentException | UnknownHostException e) {
      return Optional.empty();
    }
  }

  /** As the engine spells it: in IPv6, the first of the longest runs of zeros is left out. */
  private static String text(InetAddress address) {
    String full = ":" + address.getHostAddress() + ":";
    for (int zeros = 8; zeros > 1; zeros--) {
      int at = full.indexOf(":0".repeat(zeros) + ":");
      if (at >= 0) {
        int end = at + 2 * zeros + 1;
        return full.substring(Math.min(1, at), at)
            + "::"
            + full.substring(end, Math.max(end, full.length() - 1));
      }
    }
    return address.getHostAddress();
  }

  private static void skipName(ByteBuffer in) {
    for (int length = in.get(); length != 0; length = in.get()) {
      if (length < 0) {
        skip(in, 1); // a pointer to an earlier name
        return;
      }
      skip(in, length);
    }
  }

  private static void skip(ByteBuffer in, int bytes) {
    in.position(in.position() + bytes);
  }
}
