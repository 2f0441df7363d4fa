package dev.driftline.desired.resolve;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.process.Temporary;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.trust.Command;
import dev.driftline.desired.trust.Commands;
import dev.driftline.desired.trust.Launch;
import dev.driftline.desired.trust.SourceCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decrypts with the user's own {@code sops}, which knows their keys. Plaintext stays in memory. */
public final class Sops {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final Computer computer;

  /** By ciphertext, so that a hardware key is touched once and not at every refresh. */
  private final Map<String, byte[]> decrypted = new HashMap<>();

  public Sops(Computer computer) {
    this.computer = computer;
  }

  /** Empty for a file that is not encrypted. */
  Optional<byte[]> decrypt(byte[] bytes, Path file) {
    if (!SopsFormat.holdsCiphertext(TextDecoder.lenient(bytes))) {
      return Optional.empty();
    }
    String text = TextDecoder.decode(bytes, file);
    SopsFormat format = SopsFormat.of(text, file);
    synchronized (decrypted) {
      return Optional.of(
          decrypted.computeIfAbsent(format + Hashes.sha256(text), _ -> run(text, format, file)));
    }
  }

  private byte[] run(String ciphertext, SopsFormat format, Path file) {
    Origin origin = new Origin(file, 0);
    if (computer.program("sops").isEmpty()) {
      throw new InputException(
          origin, "this file is encrypted with SOPS, and sops is not on the PATH. Install it.");
    }
    try {
      // The file may lie in git, or have line ends that sops cannot read.
      Path folder = Temporary.folder();
      try {
        Path copy = Files.writeString(folder.resolve("file.sops"), ciphertext);
        List<String> words =
            List.of(
                "sops",
                "--decrypt",
                "--input-type",
                format.word(),
                "--output-type",
                format.word(),
                copy.toString());
        // The user's own program, not one that a source chose, so it needs no approval.
        return new Commands("", true, computer)
            .capture(
                Command.direct(SourceCommand.Purpose.SECRET, words),
                new Launch(computer.workingDirectory(), computer.environment(), LIMIT))
            .bytes();
      } finally {
        Temporary.remove(folder);
      }
    } catch (IOException | DriftlineException e) {
      throw new InputException(origin, "this SOPS file could not be decrypted. " + e.getMessage());
    }
  }
}
