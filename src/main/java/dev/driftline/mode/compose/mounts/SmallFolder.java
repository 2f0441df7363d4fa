package dev.driftline.mode.compose.mounts;

import dev.driftline.base.Slashes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of a plain folder that may hold settings. Nothing says which of them were put there on
 * purpose, as a commit does.
 *
 * @param files none if it has too many; hidden ones and links are left out
 */
record SmallFolder(List<Path> files, long bytes) {
  static final SmallFolder NONE = new SmallFolder(List.of(), 0);
  private static final Pattern CONFIGURATION =
      Pattern.compile(
          "(?i).*(\\.(conf|config|cfg|cnf|ini|env|properties|ya?ml|json|toml|xml|hcl|rules|template|pem|crt|cer|key)|Caddyfile)");

  /** Stops early in a large folder. */
  static SmallFolder of(Path folder, int most) {
    // The dot leads through a folder that is itself a link.
    try (Stream<Path> walk = Files.walk(folder.resolve("."))) {
      List<Path> entries = walk.limit(2L * most).map(Path::normalize).toList();
      List<Path> files =
          entries.stream()
              .filter(file ->
                  Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                      && !("/" + Slashes.relative(folder, file)).contains("/."))
              .sorted()
              .toList();
      return entries.size() == 2 * most || files.size() > most
          ? NONE
          : new SmallFolder(files, files.stream().mapToLong(file -> file.toFile().length()).sum());
    } catch (IOException | UncheckedIOException e) {
      return NONE; // what is closed to this user is a service's data
    }
  }

  static boolean isConfiguration(Path file) {
    return CONFIGURATION.matcher(String.valueOf(file.getFileName())).matches();
  }
}
