package dev.driftline.feature.dns;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;

/**
 * The processors for which a probe can be made. The machine code is one loop: take six 32-bit words
 * from the list that starts 64 bytes on, and make the system call that they spell.
 */
enum Processor {
  X86_64(
      62,
      Map.of(
          Call.SOCKET,
          41,
          Call.SETSOCKOPT,
          54,
          Call.CONNECT,
          42,
          Call.WRITE,
          1,
          Call.RECVMMSG,
          299,
          Call.CLOSE,
          3,
          Call.OPENAT,
          257,
          Call.EXIT,
          231),
      "488d1d39000000", // lea rbx, [list]
      "8b03", // next: mov eax, [rbx]
      "8b7b04", // mov edi, [rbx+4]
      "8b7308", // mov esi, [rbx+8]
      "8b530c", // mov edx, [rbx+12]
      "448b5310", // mov r10d, [rbx+16]
      "448b4314", // mov r8d, [rbx+20]
      "0f05", // syscall
      "4883c318", // add rbx, 24
      "ebe5"), // jmp next
  AARCH64(
      183,
      Map.of(
          Call.SOCKET,
          198,
          Call.SETSOCKOPT,
          208,
          Call.CONNECT,
          203,
          Call.WRITE,
          64,
          Call.RECVMMSG,
          243,
          Call.CLOSE,
          57,
          Call.OPENAT,
          56,
          Call.EXIT,
          94),
      "13020010", // adr x19, list
      "6802c128", // next: ldp w8, w0, [x19], #8
      "610ac128", // ldp w1, w2, [x19], #8
      "6312c128", // ldp w3, w4, [x19], #8
      "010000d4", // svc #0
      "fcffff17"); // b next

  static final int CODE_SIZE = 64;

  /** The Linux system calls that a probe makes. */
  enum Call {
    SOCKET,
    SETSOCKOPT,
    CONNECT,
    WRITE,
    RECVMMSG,
    CLOSE,
    OPENAT,
    EXIT
  }

  private final int elfMachine;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable
  private final Map<Call, Integer> numbers;

  private final String code;

  Processor(int elfMachine, Map<Call, Integer> numbers, String... code) {
    this.elfMachine = elfMachine;
    this.numbers = numbers;
    this.code = String.join("", code);
  }

  /** From the engine's description of itself. */
  static Processor of(JsonNode info) {
    String platform = Json.text(info.path("OSType")) + "/" + Json.text(info.path("Architecture"));
    return switch (platform) {
      case "linux/x86_64", "linux/amd64" -> X86_64;
      case "linux/aarch64", "linux/arm64" -> AARCH64;
      default ->
          throw new DriftlineException(
              "The probe runs on Linux for x86-64 and ARM64 only, and this host is "
                  + platform
                  + ".");
    };
  }

  int elfMachine() {
    return elfMachine;
  }

  int number(Call call) {
    return Objects.requireNonNull(numbers.get(call));
  }

  byte[] code() {
    return Arrays.copyOf(HexFormat.of().parseHex(code), CODE_SIZE);
  }
}
