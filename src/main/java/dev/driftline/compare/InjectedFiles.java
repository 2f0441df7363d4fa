package dev.driftline.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.live.FileKey;
import dev.driftline.live.LiveFile;
import dev.driftline.model.Json;
import dev.driftline.translate.InjectedFile;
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
    return switch (read(side.scene(), wanted)) {
      case LiveFile.Present present -> value(found(side.scene(), wanted, present));
      case LiveFile.Absent _ -> Value.none("(no such file)");
      case LiveFile.Unreadable unreadable ->
          Value.unreadable("The file could not be read: " + unreadable.reason());
    };
  }

  /** The file as the container has it, or as declared if unknown. Empty if a mount is there. */
  static Optional<InjectedFile> kept(Scene scene, InjectedFile wanted) {
    if (scene.live().mounts().containsKey(Formats.cleanPath(wanted.path()))) {
      return Optional.empty();
    }
    return Optional.of(
        read(scene, wanted) instanceof LiveFile.Present present
            ? found(scene, wanted, present)
            : wanted);
  }

  private static LiveFile read(Scene scene, InjectedFile file) {
    return scene.host().file(new FileKey(scene.container().id(), file.path()));
  }

  private static InjectedFile found(Scene scene, InjectedFile wanted, LiveFile.Present present) {
    // Asked for an owner, the engine gives the file to the container's user, if it has one.
    boolean ownerOverridden =
        !Json.text(scene.live().at("/User")).isEmpty() || scene.inventory().podman();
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
