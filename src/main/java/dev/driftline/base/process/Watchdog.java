package dev.driftline.base.process;

import dev.driftline.base.Computer;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A shell that ends Driftline's programs and removes its temporary folders once its input closes.
 * The system closes that however the JVM ends, so this also covers a kill and a crash, which run no
 * shutdown hook. It starts with the first thing to watch. Windows has none.
 */
final class Watchdog {
  private static final String SCRIPT =
      """
      trap '' INT QUIT HUP TERM
      ids=' '
      while IFS= read -r line; do
        item=${line#?}
        case $line in
          +*) ids="$ids$item " ;;
          -*) case $ids in *" $item "*) ids="${ids%%" $item "*} ${ids#*" $item "}" ;; esac ;;
          =*) set -- "$@" "$item" ;;
        esac
      done
      for id in $ids; do kill -s KILL -- "-$id" || kill -s KILL "$id"; done
      for folder; do
        [ ! -e "$folder" ] || command -p rm -rf -- "$folder" || command -p rm -rf -- "$folder"
      done
      """;

  private static final Charset FILE_NAMES = Charset.forName(System.getProperty("native.encoding"));

  private static @Nullable Process shell;

  private Watchdog() {}

  /** Its process group goes with it, if it leads one. */
  static void watch(Process program) {
    tell("+" + program.pid());
  }

  /** Its ID may soon be another's. At an exit it stays listed, for what is left of its group. */
  static void forget(Process program) {
    if (!AtExit.exiting()) {
      tell("-" + program.pid());
    }
  }

  static void watch(Path folder) {
    String name = folder.toAbsolutePath().toString();
    if (!name.contains("\n")) {
      tell("=" + name);
    }
  }

  /** Lets it do its work now, and waits for its end. */
  static synchronized void release() {
    if (shell != null) {
      try {
        shell.getOutputStream().close();
        shell.waitFor(2, TimeUnit.SECONDS);
      } catch (IOException e) {
        // Someone has ended it.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static synchronized void tell(String line) {
    if (Computer.isWindows()) {
      return;
    }
    try {
      if (shell == null) {
        ProcessBuilder builder =
            new ProcessBuilder("/bin/sh", "-c", SCRIPT, "driftline-watchdog")
                .directory(new File("/"))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        shell = Programs.startDetached(builder);
      }
      shell.getOutputStream().write((line + "\n").getBytes(FILE_NAMES));
      shell.getOutputStream().flush();
    } catch (IOException e) {
      // Without it, every exit but a kill still cleans up.
    }
  }
}
