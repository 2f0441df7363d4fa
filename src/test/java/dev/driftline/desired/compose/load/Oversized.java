package dev.driftline.desired.compose.load;

import dev.driftline.base.InputException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Input past each limit. {@link LimitsTest} runs this in a JVM with a small heap. */
final class Oversized {
  private Oversized() {}

  /** Prints a line for each case: its name, the processor's milliseconds, and the outcome. */
  public static void main(String[] arguments) {
    cases()
        .forEach((name, files) -> {
          Folder folder = files.get();
          Duration before = processorTime();
          String outcome;
          try {
            outcome = "loaded " + folder.load().model().path("services").size();
          } catch (InputException e) {
            outcome = e.getMessage();
          }
          System.out.println(
              name + "\t" + processorTime().minus(before).toMillis() + "\t" + outcome);
        });
  }

  private static Map<String, Supplier<Folder>> cases() {
    Map<String, Supplier<Folder>> cases = new LinkedHashMap<>();
    cases.put(
        "aliases",
        () -> Folder.of("x-0: &a0 [a]\n" + lines(40, "x-%2$d: &a%2$d [*a%1$d, *a%1$d]")));
    cases.put(
        "merge keys",
        () -> Folder.of("x-0: &a0 {a: b}\n" + lines(40, "x-%2$d: &a%2$d {<<: [*a%1$d, *a%1$d]}")));
    cases.put(
        "long aliases",
        () -> Folder.of("x-a: &a " + "a".repeat(3_000_000) + "\n" + lines(100, "x-%d: *a")));
    cases.put("nesting", () -> Folder.of("[".repeat(1_000_000)));
    cases.put(
        "nesting by alias",
        () -> Folder.of("x-0: &a0 a\n" + lines(200, "x-%2$d: &a%2$d [*a%1$d]")));
    cases.put("size", () -> Folder.of("#".repeat(5_000_000)));
    cases.put("values", () -> Folder.of("x-a: [" + "a,".repeat(2_000_000) + "]"));
    cases.put("documents", () -> Folder.of("---\n{}\n".repeat(1_000)));
    cases.put(
        "variables", () -> Folder.web("").file(".env", "V0=a\n" + lines(60, "V%2$d=$V%1$d$V%1$d")));
    cases.put(
        "defaults",
        () -> Folder.web("user: '" + "${A:-".repeat(100_000) + "}".repeat(100_000) + "'"));
    cases.put(
        "env files",
        () ->
            Folder.of("services:\n" + lines(1_000, "  s%d: {image: x, env_file: e}"))
                .file("e", lines(5_000, "V%d=a")));
    cases.put(
        "ports",
        () -> Folder.of("services:\n" + lines(100, "  s%d: {image: x, ports: [1-65535]}")));
    cases.put(
        "extends",
        () ->
            Folder.of(
                "services:\n  a: {image: x, ports: [1-9999]}\n"
                    + lines(1_000, "  s%d: {extends: a}")));
    cases.put("includes", Oversized::doublingIncludes);
    cases.put(
        "large but fine",
        () ->
            Folder.of(
                "services:\n  s5000: {image: x, ports: [49152-65535]}\n"
                    + lines(5_000, "  s%d: {image: x, depends_on: [s%d], environment: [A=$A]}")));
    return cases;
  }

  private static Duration processorTime() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private static Folder doublingIncludes() {
    Folder folder = Folder.of("include: [f0]").file("f40", "services: {}");
    for (int i = 0; i < 40; i++) {
      folder.file("f" + i, "include: [f%1$d, f%1$d]".formatted(i + 1));
    }
    return folder;
  }

  /** Each line is formatted with its number and the next. */
  private static String lines(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> format.formatted(i, i + 1) + "\n")
        .collect(Collectors.joining());
  }
}
