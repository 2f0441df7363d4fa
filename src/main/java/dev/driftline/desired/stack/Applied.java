package dev.driftline.desired.stack;

import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Commit;
import dev.driftline.base.Hashes;
import dev.driftline.desired.workspace.Generator;
import dev.driftline.desired.workspace.StackConfig;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The state of the source that a service was last known to match.
 *
 * @param settings a digest of the workspace's keys that shape the stack
 */
public record Applied(String commit, String settings) {
  public static Applied of(Commit commit, StackConfig stack) {
    String keys =
        Stream.of(
                stack.source().root().relativize(stack.folder()).toString().replace('\\', '/'),
                stack.files(),
                stack.envFiles(),
                stack.profiles(),
                stack.remoteDir(),
                new TreeSet<>(stack.environment().keySet()),
                stack.ignore(),
                stack.source().generate().stream().map(Generator::command).toList())
            .map(String::valueOf)
            .collect(Collectors.joining("\0"));
    return new Applied(commit.id(), Hashes.sha256(keys).substring(0, 12));
  }

  public static Optional<Applied> in(Map<String, String> labels) {
    return Optional.ofNullable(labels.get(DriftlineLabels.COMMIT))
        .filter(id -> id.matches("[0-9a-f]{40}"))
        .map(id -> new Applied(id, labels.getOrDefault(DriftlineLabels.SETTINGS, "")));
  }

  public Map<String, String> labels() {
    return new TreeMap<>(
        Map.of(DriftlineLabels.COMMIT, commit, DriftlineLabels.SETTINGS, settings));
  }
}
