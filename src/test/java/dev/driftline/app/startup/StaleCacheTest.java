package dev.driftline.app.startup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleCacheTest {
  @TempDir Path folder;

  @Test
  void aJarOfTheSameSizeAndDateStillRunsItsOwnCode() throws Exception {
    writeJar(folder, "old build");
    Path cache = folder.resolve("commands-" + StaleCache.fingerprint(folder.toFile()) + ".aot");
    greet("-XX:AOTCacheOutput=" + cache);
    String[] launcher = {"-XX:AOTCache=" + cache, "-D" + StaleCache.PROPERTY + "=" + cache};
    assertThat(greet(launcher)).isEqualTo("old build");

    writeJar(folder, "new build");

    assertThat(greet("-XX:AOTCache=" + cache)).as("the JVM alone").isEqualTo("old build");
    assertThat(greet(launcher)).isEqualTo("new build, past the cache");
  }

  @Test
  void theFingerprintFollowsContentAndNotPlaceOrDate() throws IOException {
    Path elsewhere = Files.createDirectory(folder.resolve("my äpps"));
    writeJar(folder, "old build");
    Files.setLastModifiedTime(writeJar(elsewhere, "old build"), FileTime.fromMillis(0));
    String before = StaleCache.fingerprint(folder.toFile());
    assertThat(StaleCache.fingerprint(elsewhere.toFile())).isEqualTo(before);

    writeJar(folder, "new build");
    assertThat(StaleCache.fingerprint(folder.toFile())).isNotEqualTo(before);
  }

  /** Uncompressed and with a fixed date, so that the JVM cannot tell two builds apart. */
  private static Path writeJar(Path folder, String greeting) throws IOException {
    Path jar = folder.resolve(StaleCache.JAR);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      for (Class<?> each : List.of(Greeter.class, StaleCache.class)) {
        ZipEntry entry = new ZipEntry(each.getName().replace('.', '/') + ".class");
        entry.setTime(0);
        out.putNextEntry(entry);
        try (InputStream in = each.getResourceAsStream("/" + entry.getName())) {
          String code = new String(in.readAllBytes(), ISO_8859_1);
          out.write(code.replace("old build", greeting).getBytes(ISO_8859_1));
        }
      }
    }
    return Files.setLastModifiedTime(jar, FileTime.fromMillis(1_000_000_000_000L));
  }

  private String greet(String... options) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(options));
    command.addAll(
        List.of(
            "-XX:+UseSerialGC", "-Xlog:disable", "-cp", StaleCache.JAR, Greeter.class.getName()));
    Process java =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String said = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(java.waitFor()).as(said).isZero();
    return said;
  }
}
