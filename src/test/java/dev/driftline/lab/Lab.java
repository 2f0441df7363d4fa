package dev.driftline.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.transport.Engines;
import dev.driftline.base.Background;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.process.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The real engines that {@code src/test/lab/lab up} starts: h1, h2 and so on. */
public final class Lab {
  /** Open to all, and reached from the hosts. */
  public static final String REGISTRY = "10.77.0.1:5000";

  /** Wants the user {@code lab} and the password {@code lab-password}. */
  public static final String PRIVATE_REGISTRY = "10.77.0.1:5001";

  private static final Computer OWN = Computer.current();
  private static final String FIRST =
      OWN.variable("LAB").orElse(OWN.variable("TMPDIR").orElse("/tmp") + "/dlab");
  static final Lab USUAL = new Lab(chosenFolder());
  static final Lab CONTAINERD = new Lab(Path.of(FIRST + "-containerd"));
  private static final Duration SCRIPT_LIMIT = Duration.ofMinutes(4);

  /** A manager raises a service's version by itself too, and the CLI then gives up. */
  private static final String RETRIES_UPDATES =
      """
      docker() { command docker "$@" || { [ "$1 $2" = 'service update' ] && sleep 1 && command docker "$@"; }; }
      """;

  private static volatile Lab current = USUAL;

  private final Path folder;

  private Lab(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  /** Test JVMs that run side by side each take a lab of their own: LAB, LAB-2, LAB-3 and so on. */
  private static Path chosenFolder() {
    int fork = Integer.getInteger("lab.fork", 1);
    return Path.of(fork == 1 ? FIRST : FIRST + "-" + fork);
  }

  public static Lab get() {
    return current;
  }

  static void use(Lab lab) {
    current = lab;
  }

  public boolean hasContainerdStore() {
    return sh("h1", "docker info -f '{{.DriverStatus}}'").contains("io.containerd");
  }

  public Path folder() {
    return folder;
  }

  public String url(String host) {
    return "unix://" + socket(host);
  }

  /** Works with the {@code ssh} of {@link #computer}. */
  public String sshUrl(String host) {
    return "ssh://" + host;
  }

  public Engine engine(String host) {
    return Engines.open(new HostAddress.Url(url(host), null), computer(folder));
  }

  /** A computer with Docker's tools and the lab's ssh, whose default engine is h1. */
  public Computer computer(Path home) {
    return new Computer(
        Map.of(
            "PATH", path(),
            "HOME", home.toString(),
            "LC_ALL", "C.UTF-8",
            "DOCKER_HOST", url("h1"),
            "DOCKER_CONFIG", home.resolve(".docker").toString(),
            "DRIFTLINE_HOME", home.resolve(".driftline").toString()),
        home,
        home);
  }

  /** A project name that no other test uses. */
  public String project(String prefix) {
    return prefix + "-" + UUID.randomUUID().toString().substring(0, 8);
  }

  /**
   * Runs a bash script that stops at its first failure, with {@code docker} and {@code
   * docker-compose} pointed at a host. Returns its output, stripped.
   */
  public String sh(String host, Path dir, String script) {
    String whole = script.contains("docker service update") ? RETRIES_UPDATES + script : script;
    ProcessBuilder builder =
        computer(folder).process(Path.of("bash"), List.of("-ec", whole)).directory(dir.toFile());
    builder.environment().put("DOCKER_HOST", url(host));
    Process process = Programs.start(builder);
    try {
      process.getOutputStream().close();
      Future<byte[]> output = Background.start("output", process.getInputStream()::readAllBytes);
      Future<byte[]> errors = Background.start("errors", process.getErrorStream()::readAllBytes);
      if (!process.waitFor(SCRIPT_LIMIT)) {
        throw new AssertionError("Timed out: " + script);
      }
      String printed = new String(output.get(), UTF_8).strip();
      if (process.exitValue() != 0) {
        throw new AssertionError(
            "Exit code %d from: %s%n%s%n%s"
                .formatted(process.exitValue(), script, printed, new String(errors.get(), UTF_8)));
      }
      return printed;
    } catch (IOException | InterruptedException | ExecutionException e) {
      throw new AssertionError("Could not run: " + script, e);
    } finally {
      Programs.end(process);
    }
  }

  public String sh(String host, String script) {
    return sh(host, folder, script);
  }

  /**
   * Removes the containers, networks and volumes that have the project's label or contain its name.
   */
  public void clean(String host, String project) {
    sh(
        host,
        """
        ours() { { "$@" -f label=com.docker.compose.project=%1$s; "$@" -f name=%1$s; } | sort -u; }
        remove() { ours docker ps -aq | xargs -r docker rm -fv; }
        remove || remove # Podman keeps a container until those in its namespaces are gone
        ours docker network ls -q | xargs -r docker network rm
        ours docker volume ls -q | xargs -r docker volume rm -f
        docker images --format '{{.Repository}}:{{.Tag}}' 'driftline-kept:%1$s-*' | xargs -r docker rmi
        """
            .formatted(project));
  }

  /** Writes an executable shell script. */
  public static Path script(Path file, String body) {
    assumeFalse(Computer.isWindows(), "Windows runs no shell script");
    try {
      Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "draft", "");
      Files.writeString(draft, "#!/bin/sh\n" + body + "\n");
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwxr-xr-x"));
      return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The start of a command line that runs a program on the lab's network. */
  public String inside() {
    return "nsenter '--net=/run/netns/" + folder.getFileName() + "-net'";
  }

  boolean isUp() {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket("h1")))) {
      return channel.isConnected() && Files.isWritable(folder);
    } catch (IOException e) {
      return false;
    }
  }

  public Path socket(String host) {
    return folder.resolve(host).resolve("docker.sock");
  }

  private synchronized String path() {
    Path ssh = folder.resolve("outside/ssh");
    if (!Files.exists(ssh)) {
      script(ssh, "exec %s '%s' \"$@\"".formatted(inside(), folder.resolve("bin/ssh")));
    }
    String tools =
        OWN.variable("LAB_TOOLS")
            .orElse(OWN.variable("XDG_CACHE_HOME").orElse(OWN.home() + "/.cache") + "/dlab-tools");
    return String.join(
        ":",
        ssh.getParent().toString(),
        folder + "/bin",
        tools + "/bin",
        OWN.variable("PATH").orElse("/usr/bin:/bin"));
  }
}
