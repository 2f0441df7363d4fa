package dev.driftline.app.ui.live;

import dev.driftline.base.Computer;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.Programs;
import java.time.Duration;
import java.util.List;

/** Hands a notification to the desktop, where that has a program for it. */
final class DesktopNotice {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private DesktopNotice() {}

  static void send(Computer computer, String title, String text) {
    String markup =
        text.replace("\\", "\\\\").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    computer
        .program("notify-send")
        .map(program ->
            computer.process(program, List.of("--app-name=Driftline", "--", title, markup)))
        .or(() ->
            computer
                .program("osascript")
                .map(program ->
                    computer.process(
                        program,
                        List.of(
                            "-e",
                            "on run argv",
                            "-e",
                            "display notification (item 2 of argv) with title (item 1 of argv)",
                            "-e",
                            "end run",
                            "--",
                            title,
                            text))))
        .ifPresent(DesktopNotice::run);
  }

  private static void run(ProcessBuilder builder) {
    try {
      Programs.run(builder, "", LIMIT);
    } catch (ProgramException expected) {
      // The window shows it all the same.
    }
  }
}
