package dev.driftline.desired.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Secret;
import dev.driftline.desired.source.ForwardingFiles;
import dev.driftline.desired.source.SourceFiles;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** A stack's files as plaintext. It remembers which of them were encrypted. */
public final class DecryptingFiles implements ForwardingFiles {
  /** An engine hands back no larger file. */
  public static final int LARGEST_MIB = 7;

  private final SourceFiles stored;
  private final Sops sops;
  private final Map<Path, Secret> decrypted = new ConcurrentHashMap<>();

  private final Map<Path, Secret> fromOverlay = new ConcurrentHashMap<>();

  public DecryptingFiles(SourceFiles stored, Sops sops) {
    this.stored = stored;
    this.sops = sops;
  }

  public Sops sops() {
    return sops;
  }

  /** For other files, of which it has decrypted none yet. */
  public DecryptingFiles over(SourceFiles others) {
    return new DecryptingFiles(others, sops);
  }

  @Override
  public byte[] read(Path file) {
    return plain(file, stored.read(file));
  }

  @Override
  public SourceFiles source() {
    return stored;
  }

  /**
   * Empty for anything but a small, readable, regular file. One that cannot be decrypted is an
   * error.
   */
  public Optional<byte[]> peek(Path file) {
    byte[] bytes;
    try {
      File onDisk = file.toFile();
      if (!stored.isFile(file)
          || (!stored.isOnHost()
              && onDisk.exists()
              && (!onDisk.isFile() || onDisk.length() > LARGEST_MIB << 20))) {
        return Optional.empty();
      }
      bytes = stored.read(file);
    } catch (DriftlineException e) {
      return Optional.empty(); // a path that is meant for the host need not be readable here
    }
    return bytes.length > LARGEST_MIB << 20 ? Optional.empty() : Optional.of(plain(file, bytes));
  }

  /** The text of each encrypted file that was read so far. */
  public Map<Path, Secret> decrypted() {
    return Collections.unmodifiableMap(decrypted);
  }

  /** The text of each of the overlay's files that was read so far. */
  public Collection<Secret> fromOverlay() {
    return List.copyOf(fromOverlay.values());
  }

  private byte[] plain(Path file, byte[] bytes) {
    if (stored.isInOverlay(file)) {
      fromOverlay.put(file, new Secret(new String(bytes, UTF_8)));
    }
    // A host must not have this computer's keys decrypt what it likes.
    Optional<byte[]> plain = stored.isOnHost() ? Optional.empty() : sops.decrypt(bytes, file);
    plain.ifPresent(text -> decrypted.put(file, new Secret(new String(text, UTF_8))));
    return plain.orElse(bytes);
  }
}
