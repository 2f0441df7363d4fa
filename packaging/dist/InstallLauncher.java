import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/**
 * Adds the launchers and their JVM options to a built distribution, and names the JDK that built
 * it.
 */
final class InstallLauncher {
  private InstallLauncher() {}

  public static void main(String[] arguments) throws IOException {
    Path dist = Path.of(arguments[0]);
    Path bin = Files.createDirectories(dist.resolve("bin"));
    for (String name : List.of("driftline", "driftline.cmd")) {
      Path launcher = bin.resolve(name);
      Files.copy(
          Path.of("packaging/dist/bin", name), launcher, StandardCopyOption.REPLACE_EXISTING);
      launcher.toFile().setExecutable(true, false);
    }
    for (String name : List.of("lib/commands.options", "lib/window.options")) {
      Files.copy(
          Path.of("packaging/dist", name), dist.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }
    Files.writeString(dist.resolve("lib/java-home"), System.getProperty("java.home") + "\n");
  }
}
