package dev.driftline.desired.compose.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.compose.model.Project;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A Jazzer target for every parser. The first byte picks where the rest goes. Any input may be
 * refused, but only with a message; and what loads must print as YAML that loads again.
 */
public final class LoaderFuzzer {
  private static final List<String> ATTRIBUTES =
      List.of(
          "user: %s",
          "ports: [%s]",
          "volumes: [%s]",
          "devices: [%s]",
          "extra_hosts: [%s]",
          "stop_grace_period: %s",
          "mem_limit: %s",
          "cpus: %s",
          "command: %s");
  static final int TARGETS = ATTRIBUTES.size() + 4;

  private LoaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0) {
      loads(Byte.toUnsignedInt(input[0]) % TARGETS, Arrays.copyOfRange(input, 1, input.length));
    }
  }

  static boolean loads(int target, byte[] input) {
    Project project;
    try {
      project = folder(target, input).load();
    } catch (DriftlineException refused) {
      return false;
    }
    YamlReader.read(Rendering.yaml(project).getBytes(UTF_8), Path.of("rendered.yaml"));
    return !Rendering.json(project).isEmpty();
  }

  private static Folder folder(int target, byte[] input) {
    String text = new String(input, UTF_8);
    return switch (target - ATTRIBUTES.size()) {
      case 0 -> new Folder().file("compose.yaml", input);
      case 1 -> Folder.web("env_file: .env").file(".env", input);
      case 2 -> Folder.web("env_file: [{path: e, format: raw}]").file("e", input);
      case 3 -> Folder.web(text).override(text).remote("/srv", null);
      default -> Folder.web(ATTRIBUTES.get(target).formatted("'" + text.replace("'", "''") + "'"));
    };
  }
}
