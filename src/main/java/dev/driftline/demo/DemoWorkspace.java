package dev.driftline.demo;

import dev.driftline.model.HostAddress;
import dev.driftline.report.StackId;
import dev.driftline.source.SourceFiles;
import dev.driftline.workspace.StackConfig;
import dev.driftline.workspace.StackSource;
import dev.driftline.workspace.Workspace;
import dev.driftline.workspace.Workspaces;
import dev.driftline.yaml.YamlNode;
import dev.driftline.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the few keys that the demo's workspace uses, which is on no disk. */
final class DemoWorkspace {
  private DemoWorkspace() {}

  static Workspace read(SourceFiles files, Path folder) {
    Path file = folder.resolve(Workspaces.FILE_NAME);
    YamlNode document = YamlReader.read(files.read(file), file).getFirst();
    Map<String, HostAddress> hosts = new LinkedHashMap<>();
    entries(at(document, "hosts"))
        .forEach(host -> hosts.put(host.key(), new HostAddress.Url(text(host.value()), null)));
    List<StackConfig> stacks = new ArrayList<>();
    for (YamlNode.Entry stack : entries(at(document, "stacks"))) {
      for (YamlNode host : ((YamlNode.Sequence) at(stack.value(), "hosts")).items()) {
        stacks.add(
            new StackConfig(
                new StackId(stack.key(), text(host)),
                stack.key(),
                StackConfig.Mode.COMPOSE,
                folder.resolve(text(at(stack.value(), "path"))),
                List.of(),
                null,
                Map.of(),
                List.of(),
                text(at(stack.value(), "remote_dir")),
                List.of(),
                List.of(),
                Map.of(),
                Set.of(),
                StackConfig.OnFailure.REVERT,
                false,
                false,
                StackSource.folder(folder, folder),
                stack.origin()));
      }
    }
    return new Workspace(file, hosts, stacks, List.of());
  }

  private static Collection<YamlNode.Entry> entries(YamlNode mapping) {
    return ((YamlNode.Mapping) mapping).entries().values();
  }

  private static YamlNode at(YamlNode mapping, String key) {
    return ((YamlNode.Mapping) mapping).get(key).orElseThrow();
  }

  private static String text(YamlNode scalar) {
    return ((YamlNode.Scalar) scalar).text();
  }
}
