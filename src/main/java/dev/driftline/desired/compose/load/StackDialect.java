package dev.driftline.desired.compose.load;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Where;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a Compose project into what {@code docker stack deploy} would read from the same files. */
record StackDialect(Host host, Sources sources) {
  static LoadRequest withoutDotEnv(LoadRequest request, Sources sources) {
    if (request.envFiles() != null) {
      return request;
    }
    Path folder =
        request.files().stream().findFirst().map(Path::getParent).orElse(request.directory());
    for (Path unread : Discovery.dotEnv(folder, sources)) {
      sources.warn(
          new Origin(unread, 0),
          "this file is not read, as docker stack deploy reads no .env. To use it, list it under the stack's env_files.");
    }
    return new LoadRequest(
        request.directory(),
        request.searchParents(),
        request.projectName(),
        request.files(),
        request.generated(),
        List.of(),
        request.environment(),
        request.profiles(),
        request.hostPaths());
  }

  /** These keys are gone once the files are assembled. */
  void refuseAssembly(Document document) {
    refuse(document.top(), Where.TOP, "include");
    Declarations.each(
        document.top(),
        "services",
        (service, where) ->
            Stream.of("extends", "volume_driver").forEach(key -> refuse(service, where, key)));
  }

  void apply(Node project) {
    Declarations.each(project, "services", this::service);
    Declarations.each(
        project,
        "networks",
        (network, where) ->
            StackKeys.REFUSED_IN_NETWORKS.forEach(path -> refuse(network, where, path)));
    Declarations.each(project, "configs", this::content);
    Declarations.each(project, "secrets", this::content);
  }

  private void service(Node service, Where where) {
    for (String key : List.copyOf(service.entries().keySet())) {
      if (StackKeys.IGNORED.contains(key)) {
        ignore(service, where, key);
        service.entries().remove(key);
      } else if (!StackKeys.CONVERTED.contains(key) && !key.startsWith("x-")) {
        refuse(service, where, key);
      }
    }
    StackKeys.REFUSED_WITHIN.forEach(path -> refuse(service, where, path));
    StackKeys.IGNORED_WITHIN.forEach(path -> ignore(service, where, path));
    if (service.get("image").text().isEmpty()) {
      throw where.fault(service, "needs an image, as a swarm builds none");
    }
    Node restart = service.get("restart");
    if (restart.text().equals("no") && !service.get("deploy").has("restart_policy")) {
      warn(
          restart,
          where.then("restart")
              + " is ignored by Swarm, which restarts the tasks. Write deploy.restart_policy.condition: none.");
    }
    // The docker command keeps the quotes of an env file, and expands nothing in it.
    service.get("env_file").items().forEach(file -> file.imply("format", "raw"));
  }

  /** The content travels through the manager, so a file is read on this computer. */
  private void content(Node resource, Where where) {
    Node file = resource.get("file");
    if (!file.isNull()) {
      resource.entries().put("file", Node.Scalar.of(host.localPath(file).toString(), file.trace()));
    }
    for (String key : List.of("content", "environment")) {
      if (resource.has(key)) {
        warn(
            resource.get(key),
            where.then(key) + " works with Driftline, but docker stack deploy needs a file.");
      }
    }
  }

  private static void refuse(Node owner, Where where, String path) {
    find(owner, path)
        .ifPresent(node -> {
          throw where
              .then(path.replace(".*", ""))
              .fault(node, "is refused by Swarm. " + StackKeys.instead(path).orElse("Remove it"));
        });
  }

  private void ignore(Node owner, Where where, String path) {
    String advice = StackKeys.instead(path).map(text -> " " + text + ".").orElse("");
    find(owner, path)
        .ifPresent(node ->
            warn(node, where.then(path.replace(".*", "")) + " is ignored by Swarm." + advice));
  }

  private void warn(Node node, String message) {
    sources.warn(node.trace().origin(), message);
  }

  private static Optional<Node> find(Node owner, String path) {
    Stream<Node> found = Stream.of(owner);
    for (String key : path.split("\\.", -1)) {
      found =
          found.flatMap(node ->
              key.equals("*")
                  ? Stream.concat(node.items().stream(), node.entries().values().stream())
                  : Stream.of(node.get(key)));
    }
    return found.filter(node -> !node.isNull()).findFirst();
  }
}
