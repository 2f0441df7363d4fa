package dev.driftline.feature.dns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.feature.dns.Processor.Call;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes a static Linux program that sends DNS questions to one server, and saves the answers in a
 * file, one in each block of {@link Packets#LARGEST} bytes. It needs no image, shell or library.
 */
final class ProbeProgram {
  private static final int LOADED_AT = 0x400000;
  private static final int WRITABLE_COPY_AT = 0xf000000;
  private static final int ANSWERS_AT = 0x10000000;
  private static final int ELF_HEADER = 64;
  private static final int SEGMENT_HEADER = 56;
  private static final int HEADERS = ELF_HEADER + 2 * SEGMENT_HEADER;
  private static final int ALIGNMENT = 0x10000;

  /** The lowest free descriptor, which Linux gives to the socket and then to the file. */
  private static final int FD = 3;

  private static final int AF_INET = 2;
  private static final int SOCK_DGRAM = 2;
  private static final int SOL_SOCKET = 1;
  private static final int SO_RCVTIMEO = 20;
  private static final int WRITE_AND_CREATE = 0101;
  private static final int IOVEC_SIZE = 16;
  private static final int MMSGHDR_SIZE = 64;
  private static final int MSG_IOV_OFFSET = 16;

  /** Longer than Docker's resolver waits for another server. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /** Few enough that their answers fit in the socket's buffer. */
  private static final int QUESTIONS_AT_ONCE = 16;

  /** About what the socket's buffer holds. */
  private static final int MOST_LEFT_OVER = 256;

  private static final Duration LAST_LOOK = Duration.ofMillis(100);

  private final Processor processor;
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private final ByteArrayOutputStream calls = new ByteArrayOutputStream();

  private ProbeProgram(Processor processor) {
    this.processor = processor;
  }

  static byte[] of(
      Processor processor, InetSocketAddress server, List<byte[]> questions, String resultPath) {
    ProbeProgram program = new ProbeProgram(processor);
    program.connect(server);
    int answersSize = program.ask(questions) * Packets.LARGEST;
    program.call(Call.CLOSE, FD);
    program.call(
        Call.OPENAT, 0, program.place((resultPath + "\0").getBytes(UTF_8)), WRITE_AND_CREATE, 0644);
    program.call(Call.WRITE, FD, ANSWERS_AT, answersSize);
    program.call(Call.EXIT, 0);
    return program.link(answersSize);
  }

  /** How long the program waits for a server that never replies. */
  static Duration longestWait(int questions) {
    return PATIENCE.multipliedBy(Math.ceilDiv(questions, QUESTIONS_AT_ONCE));
  }

  private void connect(InetSocketAddress server) {
    byte[] address = new byte[16];
    little(address)
        .putShort((short) AF_INET)
        .order(ByteOrder.BIG_ENDIAN)
        .putShort((short) server.getPort())
        .put(server.getAddress().getAddress());
    call(Call.CLOSE, FD);
    call(Call.SOCKET, AF_INET, SOCK_DGRAM);
    call(Call.CONNECT, FD, place(address), address.length);
  }

  private void waitAtMost(Duration patience) {
    byte[] time = new byte[16];
    little(time).putLong(patience.toSeconds()).putLong(patience.toMillisPart() * 1000L);
    call(Call.SETSOCKOPT, FD, SOL_SOCKET, SO_RCVTIMEO, place(time), time.length);
  }

  /** Returns the number of blocks that may hold an answer. */
  private int ask(List<byte[]> questions) {
    waitAtMost(PATIENCE);
    for (int start = 0; start < questions.size(); start += QUESTIONS_AT_ONCE) {
      int end = Math.min(questions.size(), start + QUESTIONS_AT_ONCE);
      questions
          .subList(start, end)
          .forEach(question -> call(Call.WRITE, FD, place(question), question.length));
      receive(start, end - start);
    }
    if (questions.size() <= QUESTIONS_AT_ONCE) {
      return questions.size();
    }
    // A late reply takes a later question's block, whose own reply is then left over.
    int spare = Math.min(questions.size(), MOST_LEFT_OVER);
    waitAtMost(LAST_LOOK);
    receive(questions.size(), spare);
    return questions.size() + spare;
  }

  /** In one call, which runs out of patience once, however many replies stay away. */
  private void receive(int firstBlock, int count) {
    byte[] headers = new byte[count * MMSGHDR_SIZE];
    for (int i = 0; i < count; i++) {
      byte[] buffer = new byte[IOVEC_SIZE];
      little(buffer)
          .putLong(ANSWERS_AT + (long) (firstBlock + i) * Packets.LARGEST)
          .putLong(Packets.LARGEST);
      little(headers).position(i * MMSGHDR_SIZE + MSG_IOV_OFFSET).putLong(place(buffer)).putLong(1);
    }
    // Linux writes each reply's length into its header.
    call(Call.RECVMMSG, FD, place(headers) - LOADED_AT + WRITABLE_COPY_AT, count);
  }

  /** Returns the address that the bytes will have. */
  private int place(byte[] bytes) {
    int address = LOADED_AT + HEADERS + data.size();
    data.writeBytes(Arrays.copyOf(bytes, Math.ceilDiv(bytes.length, 8) * 8));
    return address;
  }

  private void call(Call call, int... arguments) {
    byte[] bytes = new byte[6 * Integer.BYTES];
    ByteBuffer words = little(bytes).putInt(processor.number(call));
    IntStream.of(arguments).forEach(words::putInt);
    calls.writeBytes(bytes);
  }

  /**
   * An ELF file of two segments: itself, and a writable copy with zeroed memory for the answers.
   */
  private byte[] link(int answersSize) {
    int size = HEADERS + data.size() + Processor.CODE_SIZE + calls.size();
    byte[] bytes = new byte[size];
    ByteBuffer file =
        little(bytes).put(Arrays.copyOf(new byte[] {0x7f, 'E', 'L', 'F', 2, 1, 1}, 16));
    file.putShort((short) 2).putShort((short) processor.elfMachine()).putInt(1);
    file.putLong((long) LOADED_AT + HEADERS + data.size()).putLong(ELF_HEADER).putLong(0).putInt(0);
    IntStream.of(ELF_HEADER, SEGMENT_HEADER, 2, 0, 0, 0)
        .forEach(half -> file.putShort((short) half));
    segment(file, 0b101, LOADED_AT, size, size);
    segment(file, 0b110, WRITABLE_COPY_AT, size, ANSWERS_AT - WRITABLE_COPY_AT + answersSize);
    file.put(data.toByteArray()).put(processor.code()).put(calls.toByteArray());
    return bytes;
  }

  private static void segment(ByteBuffer file, int access, int address, int inFile, int inMemory) {
    file.putInt(1).putInt(access);
    IntStream.of(0, address, address, inFile, inMemory, ALIGNMENT).forEach(file::putLong);
  }

  private static ByteBuffer little(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
