package dev.driftline.actual.transport;

import dev.driftline.base.Computer;
import dev.driftline.base.Globs;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.TextDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The hosts that this computer already knows: Docker's default, its contexts, and ssh's aliases.
 */
public final class KnownHosts {
  /** The name of Docker's default engine. */
  public static final String LOCAL = "local";

  private static final String DEFAULT_SOCKET = "/var/run/docker.sock";
  private static final Pattern SSH_SETTING =
      Pattern.compile("(?i)\\s*(Host|Include)(?:\\s*=\\s*|\\s+)([^#]*).*");
  private static final Pattern SSH_WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
  private static final Pattern PLAIN_ALIAS = Pattern.compile("\\w[\\w.-]*");

  /** As deep as ssh itself follows {@code Include}. */
  private static final int DEEPEST_INCLUDE = 16;

  /** {@code from} says where it was found. */
  public record Offer(String name, HostAddress address, String from) {}

  private KnownHosts() {}

  /** Reads files only. What cannot be read is left out. */
  public static List<Offer> of(Computer computer) {
    List<Offer> offers = new ArrayList<>();
    Optional<String> socket =
        Computer.isWindows()
            ? Optional.of("npipe:////./pipe/docker_engine")
            : Optional.of("unix://" + DEFAULT_SOCKET)
                .filter(_ -> Files.exists(Path.of(DEFAULT_SOCKET)));
    computer
        .variable("DOCKER_HOST")
        .or(() -> socket)
        .filter(url -> url.startsWith("unix://") || url.startsWith("npipe://"))
        .ifPresent(
            url -> offers.add(new Offer(LOCAL, new HostAddress.Url(url, null), "this computer")));
    contexts(computer)
        .forEach(
            name -> offers.add(new Offer(name, new HostAddress.Context(name), "Docker context")));
    Set<String> aliases = new LinkedHashSet<>();
    readSshConfig(computer.home().resolve(".ssh/config"), computer, new HashSet<>(), 0, aliases);
    aliases.forEach(alias ->
        offers.add(new Offer(alias, new HostAddress.Url("ssh://" + alias, null), "ssh config")));
    return offers;
  }

  private static List<String> contexts(Computer computer) {
    List<String> names = new ArrayList<>();
    for (Path folder : children(new DockerConfig(computer).folder().resolve("contexts/meta"))) {
      try {
        names.add(
            Json.text(Json.parse(Files.readAllBytes(folder.resolve("meta.json"))).path("Name")));
      } catch (IOException e) {
        // Docker could not use this context either.
      }
    }
    return names.stream().filter(name -> !name.isEmpty()).sorted().toList();
  }

  private static void readSshConfig(
      Path file, Computer computer, Set<Path> seen, int depth, Set<String> aliases) {
    if (depth > DEEPEST_INCLUDE || !seen.add(file)) {
      return;
    }
    for (String line : lines(file)) {
      Matcher setting = SSH_SETTING.matcher(line);
      if (!setting.matches()) {
        continue;
      }
      List<String> words =
          SSH_WORD
              .matcher(setting.group(2))
              .results()
              .map(word -> word.group(word.group(1) == null ? 2 : 1))
              .toList();
      if (setting.group(1).equalsIgnoreCase("Host")) {
        words.stream().filter(PLAIN_ALIAS.asMatchPredicate()).forEach(aliases::add);
      } else {
        words.stream()
            .flatMap(word -> included(word, computer))
            .forEach(next -> readSshConfig(next, computer, seen, depth + 1, aliases));
      }
    }
  }

  private static Stream<Path> included(String written, Computer computer) {
    int slash = written.lastIndexOf('/');
    try {
      return children(
              computer.resolve(computer.home().resolve(".ssh"), written.substring(0, slash + 1)))
          .stream()
          .filter(file ->
              Globs.matches(written.substring(slash + 1), String.valueOf(file.getFileName())));
    } catch (InvalidPathException e) {
      return Stream.empty();
    }
  }

  private static List<String> lines(Path file) {
    try {
      return Files.isRegularFile(file)
          ? TextDecoder.lenient(Files.readAllBytes(file)).lines().toList()
          : List.of();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    } catch (IOException e) {
      return List.of();
    }
  }
}
