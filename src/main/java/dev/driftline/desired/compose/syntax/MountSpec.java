package dev.driftline.desired.compose.syntax;

import java.util.ArrayList;
import java.util.List;

/** A mount in the short syntax, {@code [SOURCE:]TARGET[:OPTIONS]}. Absent parts are empty. */
public record MountSpec(String source, String target, List<String> options) {
  public static MountSpec parse(String spec) {
    List<String> parts = spec.length() <= 2 ? List.of(spec) : sections(spec);
    if (parts.contains("")) {
      throw new SyntaxException(
          "has an empty part; the form is [SOURCE:]TARGET[:OPTIONS]. Is a variable unset?");
    }
    return switch (parts.size()) {
      case 1 -> new MountSpec("", parts.get(0), List.of());
      case 2 -> new MountSpec(parts.get(0), parts.get(1), List.of());
      case 3 -> new MountSpec(parts.get(0), parts.get(1), List.of(parts.get(2).split(",", -1)));
      default ->
          throw new SyntaxException("has too many colons; the form is [SOURCE:]TARGET[:OPTIONS]");
    };
  }

  /** Whether the source is a path, not the name of a volume. */
  public boolean isBind() {
    return !source.isEmpty()
        && ("./~".indexOf(source.charAt(0)) >= 0
            || source.startsWith("\\\\")
            || isDrive(source, 0));
  }

  /** Of options that exclude each other, the one written last; empty for none. */
  public String lastOf(String... rivals) {
    return options.reversed().stream().filter(List.of(rivals)::contains).findFirst().orElse("");
  }

  private static List<String> sections(String spec) {
    List<String> sections = new ArrayList<>();
    int start = 0;
    for (int i = spec.indexOf(':'); i >= 0; i = spec.indexOf(':', i + 1)) {
      if (i != start + 1 || !isDrive(spec, start)) {
        sections.add(spec.substring(start, i));
        start = i + 1;
      }
    }
    sections.add(spec.substring(start));
    return sections;
  }

  private static boolean isDrive(String text, int at) {
    return text.startsWith(":", at + 1) && Character.isLetter(text.charAt(at));
  }
}
