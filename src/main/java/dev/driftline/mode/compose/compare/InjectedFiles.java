package dev.driftline.mode.compose.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Configs and secrets that are copied into a container, and so are read back from it. */
final class InjectedFiles {
  private static final int DEFAULT_MODE = 0444;
  private static final int PERMISSION_BITS = 0777;

  private InjectedFiles() {}

  static Value value(Side side, InjectedFile wanted) {
    if (side.isDesired()) {
      return value(wanted);
    }
    return switch (read(side.comparison(), wanted)) {
      case LiveFile.Present present -> value(found(side.comparison(), wanted, present));
      case LiveFile.Absent _ -> Value.none("(no such file)");
      case LiveFile.Unreadable unreadable ->
          Value.unreadable("The file could not be read: " + unreadable.reason());
    };
  }

  /** The file as the container has it, or as declared if unknown. Empty if a mount is there. */
  static Optional<InjectedFile> kept(Comparison comparison, InjectedFile wanted) {
    if (comparison.live().mounts().containsKey(Formats.cleanPath(wanted.path()))) {
      return Optional.empty();
    }
    return Optional.of(
        read(comparison, wanted) instanceof LiveFile.Present present
            ? found(comparison, wanted, present)
            : wanted);
  }

  private static LiveFile read(Comparison comparison, InjectedFile file) {
    return comparison.host().file(new FileKey(comparison.container().id(), file.path()));
  }

  private static InjectedFile found(
      Comparison comparison, InjectedFile wanted, LiveFile.Present present) {
    // Asked for an owner, the engine gives the file to the container's user, if it has one.
    boolean ownerOverridden =
        !Json.text(comparison.live().at("/User")).isEmpty() || comparison.inventory().podman();
    return new InjectedFile(
        wanted.path(),
        new String(present.bytes().getBytes(StandardCharsets.ISO_8859_1), UTF_8),
        present.mode(),
        ownerOverridden ? wanted.uid() : present.uid(),
        ownerOverridden ? wanted.gid() : present.gid(),
        wanted.secret());
  }

  private static Value value(InjectedFile file) {
    int mode = file.mode() & PERMISSION_BITS;
    String access = "mode 0%o, owner %d:%d".formatted(mode, file.uid(), file.gid());
    boolean usual = mode == DEFAULT_MODE && file.uid() == 0 && file.gid() == 0;
    String text = usual ? file.content() : file.content() + " (" + access + ")";
    return Value.of(text, access + "\0" + file.content()).asSecret(file.secret());
  }
}
