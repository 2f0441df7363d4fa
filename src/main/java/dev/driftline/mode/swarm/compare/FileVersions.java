package dev.driftline.mode.swarm.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Ignores;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.swarm.spec.DesiredFile;
import dev.driftline.mode.swarm.spec.Place;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The live objects that stand for one config or secret. They are immutable, so changed content is a
 * new version: {@code shop_key}, then {@code shop_key-v2}.
 */
public final class FileVersions {
  /** On a version: the name that the file gives it. */
  public static final String VERSION_OF = DriftlineLabels.PREFIX + "version-of";

  private static final int LONGEST_NAME = 64;

  /** How a live object's content relates to the file's. */
  public enum Content {
    SAME,
    DIFFERENT,
    UNVERIFIED
  }

  private final DesiredFile desired;
  private final List<SwarmFile> all;
  private final List<SwarmFile> newestFirst;
  private final boolean rotateUnverified;

  public FileVersions(DesiredFile desired, SwarmState swarm, boolean rotateUnverified) {
    this.desired = desired;
    this.all = desired.kind().in(swarm);
    this.rotateUnverified = rotateUnverified;
    this.newestFirst =
        all.stream()
            .filter(file ->
                file.name().equals(desired.name())
                    || (!desired.external() && file.label(VERSION_OF).equals(desired.name())))
            .sorted(
                Comparator.comparing(
                        (SwarmFile file) -> Timestamps.read(file.json().path("CreatedAt")))
                    .reversed())
            .toList();
  }

  public DesiredFile desired() {
    return desired;
  }

  public List<SwarmFile> versions() {
    return newestFirst;
  }

  /** The version that a service which now has {@code inUse} should have; empty if none will do. */
  public Optional<SwarmFile> choose(Collection<String> inUse) {
    List<SwarmFile> candidates =
        Stream.concat(
                newestFirst.stream().filter(file -> inUse.contains(file.name())),
                newestFirst.stream().limit(1))
            .toList();
    // Once a version is known to differ, an older one that cannot be read is no resolution.
    boolean trusting =
        !rotateUnverified
            && candidates.stream().allMatch(file -> content(file) == Content.UNVERIFIED);
    return candidates.stream()
        .filter(file -> trusting || content(file) == Content.SAME)
        .findFirst();
  }

  /** The name under which it would be created now. */
  public String nextName() {
    String name = desired.name();
    if (newestFirst.isEmpty()) {
      return name;
    }
    Set<String> taken = all.stream().map(SwarmFile::name).collect(Collectors.toSet());
    Matcher latest = Pattern.compile("-v(\\d{1,6})$").matcher(newestFirst.getFirst().name());
    int first =
        !newestFirst.getFirst().name().equals(name) && latest.find()
            ? Integer.parseInt(latest.group(1)) + 1
            : 2;
    return IntStream.iterate(first, number -> number + 1)
        .mapToObj(number -> "-v" + number)
        .map(suffix ->
            name.substring(0, Math.min(name.length(), LONGEST_NAME - suffix.length())) + suffix)
        .filter(candidate -> !taken.contains(candidate))
        .findFirst()
        .orElseThrow();
  }

  public Content content(SwarmFile live) {
    if (desired.external()) {
      return Content.SAME;
    }
    for (String part : List.of("Driver", "Templating")) {
      if (!SpecText.options(desired.spec().path(part))
          .equals(SpecText.options(live.spec().path(part)))) {
        return Content.DIFFERENT;
      }
    }
    Optional<Boolean> same;
    if (desired.data().isEmpty()) {
      same = Optional.of(true); // a driver supplies it
    } else if (live.spec().hasNonNull("Data")) {
      same = Optional.of(live.spec().path("Data").asText().equals(desired.data()));
    } else {
      same = SecretHash.matches(desired, live.label(SecretHash.LABEL));
    }
    return same.map(equal -> equal ? Content.SAME : Content.DIFFERENT).orElse(Content.UNVERIFIED);
  }

  /** Its labels, which alone can change in place. Those of another stack's object are not ours. */
  public List<FieldComparison> labels(SwarmFile live, Project project, Ignores ignores) {
    if (desired.external() || !live.label(SwarmState.NAMESPACE).equals(project.name())) {
      return List.of();
    }
    Map<String, String> wanted = SpecText.own(desired.spec().path("Labels"));
    Map<String, String> found = SpecText.own(live.labelsNode());
    Origin origin = new Place(project, List.of(desired.kind().section(), desired.key())).origin();
    return Rows.keys(wanted, found).stream()
        .map(key ->
            Rows.of(labelsField() + key, wanted.get(key), found.get(key), Remedy.UPDATE, origin))
        .filter(row -> row.differs() && !ignores.covers(row.field()))
        .toList();
  }

  /** The live spec with these differences of {@link #labels} put right. */
  public ObjectNode relabelled(SwarmFile live, List<FieldComparison> differences) {
    ObjectNode spec = live.spec().deepCopy();
    JsonField labels = SpecCatalogue.labels("/Labels");
    differences.forEach(
        row -> labels.copy(row.field().substring(labelsField().length()), desired.spec(), spec));
    return spec;
  }

  private String labelsField() {
    return desired.kind().section() + "." + desired.key() + ".labels.";
  }
}
