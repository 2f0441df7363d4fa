package dev.driftline.actual.transport;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where an address leads, with Docker's contexts and variables resolved.
 *
 * @param tls the folder of PEM files, if TLS is used
 * @param context the Docker context that it came from, or empty
 */
public record Endpoint(String url, @Nullable Path tls, String context) {
  private static final String DEFAULT_CONTEXT = "default";

  public static Endpoint of(HostAddress address, Computer computer) {
    return switch (address) {
      case HostAddress.Url(String url, Path tls) -> new Endpoint(url, tls, "");
      case HostAddress.Context(String name) -> ofContext(name, computer);
      case HostAddress.DockerDefault _ -> ofContext(chosenContext(computer), computer);
    };
  }

  public Transport transport(Computer computer) {
    String rest = url.substring(url.indexOf("://") < 0 ? 0 : url.indexOf("://") + 3);
    return switch (scheme()) {
      case "unix" -> new SocketTransport(computer.workingDirectory(), rest);
      case "npipe" -> new PipeTransport(rest);
      case "ssh" -> new SshTransport(SshTarget.parse(rest), computer);
      case "tcp" -> TcpTransport.of(url, tls);
      default ->
          throw new EngineException(
              "A host's URL must start with unix://, npipe://, ssh:// or tcp://.");
    };
  }

  /**
   * What the user would type to run {@code docker} there, in a terminal. Over ssh it is the host's
   * own, so this computer needs none.
   */
  public List<String> dockerCommand(List<String> arguments) {
    List<String> words = new ArrayList<>();
    if (scheme().equals("ssh")) {
      SshTarget target = SshTarget.parse(url.substring("ssh://".length()));
      words.addAll(List.of("ssh", "-t"));
      words.addAll(target.destination());
      words.add(target.remoteCommand(arguments));
      return words;
    }
    words.addAll(List.of("docker", context.isEmpty() ? "--host=" + url : "--context=" + context));
    if (context.isEmpty() && tls != null) {
      words.addAll(
          List.of(
              "--tlsverify",
              "--tlscacert=" + tls.resolve("ca.pem"),
              "--tlscert=" + tls.resolve("cert.pem"),
              "--tlskey=" + tls.resolve("key.pem")));
    }
    words.addAll(arguments);
    return words;
  }

  Map<String, String> dockerEnvironment() {
    boolean named = !context.isEmpty();
    String folder = named || tls == null ? "" : tls.toString();
    return Map.of(
        "DOCKER_CONTEXT",
        context,
        "DOCKER_HOST",
        named ? "" : url,
        "DOCKER_TLS",
        "",
        "DOCKER_TLS_VERIFY",
        folder.isEmpty() ? "" : "1",
        "DOCKER_CERT_PATH",
        folder);
  }

  List<String> warnings() {
    return scheme().equals("tcp") && tls == null
        ? List.of(
            "This host is reached over TCP without TLS, so anyone on the network can read its secrets and control it. Use ssh:// or TLS.")
        : List.of();
  }

  private String scheme() {
    return url.substring(0, Math.max(0, url.indexOf("://")));
  }

  private static String chosenContext(Computer computer) {
    if (computer.variable("DOCKER_HOST").isPresent()) {
      return DEFAULT_CONTEXT;
    }
    return computer
        .variable("DOCKER_CONTEXT")
        .or(() -> new DockerConfig(computer).currentContext())
        .orElse(DEFAULT_CONTEXT);
  }

  private static Endpoint ofContext(String name, Computer computer) {
    DockerConfig config = new DockerConfig(computer);
    if (!name.equals(DEFAULT_CONTEXT)) {
      return config.context(name);
    }
    String host =
        computer
            .variable("DOCKER_HOST")
            .orElse(
                Computer.isWindows()
                    ? "npipe:////./pipe/docker_engine"
                    : "unix:///var/run/docker.sock");
    // Docker skips verification under DOCKER_TLS alone; Driftline never does.
    boolean secure =
        computer
            .variable("DOCKER_TLS_VERIFY")
            .or(() -> computer.variable("DOCKER_TLS"))
            .isPresent();
    Path certificates =
        computer
            .variable("DOCKER_CERT_PATH")
            .map(computer.workingDirectory()::resolve)
            .orElse(config.folder());
    return new Endpoint(
        host.contains("://") ? host : "tcp://" + host, secure ? certificates : null, "");
  }
}
