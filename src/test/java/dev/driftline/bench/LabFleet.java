package dev.driftline.bench;

import dev.driftline.base.Computer;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** 300 containers in 60 stacks on the lab's three hosts. They stay until the lab goes down. */
final class LabFleet {
  static final List<String> HOSTS = List.of("h1", "h2", "h3");
  static final int STACKS = 60;
  static final int SERVICES = 5;

  record Stack(String name, String host) {}

  private final Lab lab = Lab.get();
  private final Path folder = lab.folder().resolve("bench");

  private LabFleet() {}

  /** Has Compose deploy whatever is not there yet. */
  static LabFleet deployed() {
    LabFleet fleet = new LabFleet();
    Path done = fleet.folder.resolve("deployed");
    if (!Files.exists(done)) {
      fleet.stacks().parallelStream().forEach(fleet::deploy);
      write(done, "");
    }
    return fleet;
  }

  Path folder() {
    return folder;
  }

  Computer computer() {
    return lab.computer(folder);
  }

  List<Stack> stacks() {
    return IntStream.range(0, STACKS)
        .mapToObj(number -> new Stack("stack" + number, HOSTS.get(number % HOSTS.size())))
        .toList();
  }

  /** All hosts, over their sockets. */
  Path workspace() {
    return workspace(HOSTS, lab::url);
  }

  Path workspace(List<String> hosts, UnaryOperator<String> url) {
    return write(
        folder.resolve("driftline.yaml"),
        "version: 1\nhosts:\n"
            + hosts.stream()
                .map(host -> "  %s: %s\n".formatted(host, url.apply(host)))
                .collect(Collectors.joining())
            + "stacks:\n"
            + stacks().stream()
                .filter(stack -> hosts.contains(stack.host()))
                .map(stack ->
                    "  %1$s: {path: %1$s, hosts: [%2$s]}\n".formatted(stack.name(), stack.host()))
                .collect(Collectors.joining()));
  }

  /**
   * The hosts see the folder that the stacks were deployed from, so they reveal the same stacks.
   */
  Path discoveringWorkspace() {
    return write(
        folder.resolve("discover.yaml"),
        HOSTS.stream()
            .map(host -> "  %s: {url: '%s', discover: true}\n".formatted(host, lab.sshUrl(host)))
            .collect(Collectors.joining("", "version: 1\nhosts:\n", "")));
  }

  static String composeFile(String team) {
    String settings =
        IntStream.range(0, 15)
            .mapToObj(key -> "      SETTING_%1$d: ${REGION:-eu}-%1$d\n".formatted(key))
            .collect(Collectors.joining());
    return IntStream.range(0, SERVICES)
        .mapToObj(number ->
            """
              s%d:
                image: docker.io/lab/app:1
                labels: {team: %s}
                mem_limit: 64m
                restart: unless-stopped
                volumes: ["store:/data"]
                environment:
            """
                    .formatted(number, team)
                + settings)
        .collect(Collectors.joining("", "services:\n", "volumes:\n  store: {}\n"));
  }

  private void deploy(Stack stack) {
    Path file =
        write(folder.resolve(stack.name()).resolve("compose.yaml"), composeFile(stack.name()));
    lab.sh(stack.host(), file.getParent(), "docker-compose up -d");
  }

  private static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
