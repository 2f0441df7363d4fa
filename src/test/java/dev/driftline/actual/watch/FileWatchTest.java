package dev.driftline.actual.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWatchTest {
  private final BlockingQueue<String> told = new LinkedBlockingQueue<>();
  private final FileWatch watch = FileWatch.start(told::add);
  @TempDir Path home;

  @AfterEach
  void close() {
    watch.close();
  }

  @Test
  void onlyTheReaderOfAChangedFileIsTold() throws Exception {
    Path same = Files.writeString(home.resolve("same.yaml"), "a");
    Path edited = Files.writeString(home.resolve("edited.yaml"), "a");
    watch.add(same, "atlas");
    watch.add(edited, "birch");

    replace(same, "a");
    replace(edited, "b");
    assertThat(next()).isEqualTo("birch");
    Files.delete(edited);
    assertThat(next()).isEqualTo("birch");
    assertThat(told).isEmpty();
  }

  @Test
  void aFileIsSeenToComeInAFolderThatDidNotExist() throws Exception {
    Path later = home.resolve("new/deep/.env");
    watch.add(later, "atlas");

    Files.createDirectories(later.getParent());
    replace(later, "A=1");

    assertThat(next()).isEqualTo("atlas");
  }

  @Test
  void aLinkIsFollowed() throws Exception {
    Path target =
        Files.writeString(
            Files.createDirectories(home.resolve("vault/env")).resolve("prod"), "A=1");
    watch.add(
        Files.createSymbolicLink(
            Files.createDirectories(home.resolve("app/web")).resolve(".env"), target),
        "atlas");

    Files.writeString(target, "A=2");

    assertThat(next()).isEqualTo("atlas");
  }

  private void replace(Path file, String text) throws IOException {
    Files.move(
        Files.writeString(home.resolve("draft"), text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  private String next() throws InterruptedException {
    return told.poll(60, TimeUnit.SECONDS);
  }
}
