package dev.driftline.resolve;

import dev.driftline.engine.Temporary;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.Hashes;
import dev.driftline.model.InputException;
import dev.driftline.model.Origin;
import dev.driftline.report.SourceCommand;
import dev.driftline.trust.Command;
import dev.driftline.trust.Commands;
import dev.driftline.trust.Launch;
import dev.driftline.yaml.TextDecoder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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

  private final Desk desk;

  /** By ciphertext, so that a hardware key is touched once and not at every refresh. */
  private final Map<String, byte[]> decrypted = new HashMap<>();

  public Sops(Desk desk) {
    this.desk = desk;
  }

  /** Empty for a file that is not encrypted. */
  Optional<byte[]> decrypt(byte[] bytes, Path file) {
    // Without the zero bytes, UTF-16 reads like ASCII.
    if (!SopsFormat.holdsCiphertext(
        new String(bytes, StandardCharsets.ISO_8859_1).replace("\0", ""))) {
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
    if (desk.program("sops").isEmpty()) {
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
        return new Commands("", true, desk)
            .capture(
                Command.direct(SourceCommand.Purpose.SECRET, words),
                new Launch(desk.workingDirectory(), desk.environment(), LIMIT))
            .bytes();
      } finally {
        Temporary.remove(folder);
      }
    } catch (IOException | DriftlineException e) {
      throw new InputException(origin, "this SOPS file could not be decrypted. " + e.getMessage());
    }
  }
}
