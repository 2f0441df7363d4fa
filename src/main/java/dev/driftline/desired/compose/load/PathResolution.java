package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.source.GitInclude;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes every path absolute, on the host or on this computer. */
record PathResolution(Host host, Path directory) {
  void apply(Node project) {
    for (Node service : project.get("services").entries().values()) {
      service(service);
    }
    for (String section : List.of("configs", "secrets")) {
      for (Node resource : project.get(section).entries().values()) {
        onHost(resource, "file");
      }
    }
    for (Node volume : project.get("volumes").entries().values()) {
      Node options = volume.get("driver_opts");
      Host.known(options.get("device").text(), options.get("device"));
      if (volume.get("driver").text().equals("local") && options.get("o").text().equals("bind")) {
        onHost(options, "device");
      }
    }
  }

  private void service(Node service) {
    for (Node mount : service.get("volumes").items()) {
      if (mount.get("type").text().equals("bind")) {
        onHost(mount, "source");
      }
      Host.known(mount.get("source").text() + mount.get("target").text(), mount);
    }
    if (service.has("label_file")) {
      service.get("label_file").items().replaceAll(this::localPath);
    }
    for (Node rule : service.get("develop").get("watch").items()) {
      rule.entries().put("path", localPath(rule.get("path")));
    }
    if (service.has("build")) {
      build(service.get("build"));
    }
  }

  private void build(Node build) {
    build.entries().put("context", context(build.get("context")));
    if (build.has("additional_contexts")) {
      build.get("additional_contexts").entries().replaceAll((_, path) -> context(path));
    }
    if (build.has("ssh")) {
      List<Node> keys = new ArrayList<>();
      build
          .get("ssh")
          .entries()
          .forEach((id, path) ->
              keys.add(
                  Scalar.of(path.isNull() ? id : id + "=" + localPath(path).text(), path.trace())));
      build.entries().put("ssh", new Sequence(keys, build.get("ssh").trace()));
    }
  }

  private Node context(Node path) {
    String text = path.text();
    boolean remote =
        text.contains("://") || text.startsWith("git@") || text.startsWith("github.com/");
    return remote || text.startsWith(Defaults.SERVICE_PREFIX) ? path : localPath(path);
  }

  private Node localPath(Node path) {
    boolean asWritten =
        path.text().isEmpty()
            || (path.text().startsWith("/")
                && GitInclude.rootOf(path.trace().origin().file()).isEmpty());
    return asWritten ? path : Scalar.of(host.localPath(path).toString(), path.trace());
  }

  private void onHost(Node owner, String key) {
    if (owner.has(key)) {
      owner.entries().put(key, host.onHost(owner.get(key), directory));
    }
  }
}
