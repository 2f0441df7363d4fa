package dev.driftline.mode.swarm.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.compare.FileVersions.Content;
import dev.driftline.mode.swarm.compare.SecretHash;
import dev.driftline.mode.swarm.spec.DesiredFile;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A config or secret that a service needs.
 *
 * @param live the version that it should have; null when there is none yet
 */
public record FileUse(FileVersions versions, @Nullable SwarmFile live) {
  public DesiredFile desired() {
    return versions.desired();
  }

  public String name() {
    return live == null ? versions.nextName() : live.name();
  }

  boolean unobtainable() {
    return live == null && desired().external();
  }

  /** Why a new version is needed. */
  public String cause() {
    if (versions.versions().isEmpty()) {
      return "it does not exist";
    }
    SwarmFile newest = versions.versions().getFirst();
    return "the content of "
        + newest.name()
        + (versions.content(newest) == Content.UNVERIFIED
            ? " is unverified"
            : " differs from the file");
  }

  /** Makes a spec refer to this version. */
  void bind(ObjectNode spec) {
    FileKind kind = desired().kind();
    for (JsonNode reference : spec.at(kind.pointer())) {
      rename(reference, kind.nameKey());
    }
    if (kind == FileKind.CONFIG) {
      rename(spec.at(SpecPaths.CREDENTIALS), "Config");
    }
  }

  /** Says on the field that mounts it why its name changes. */
  FieldComparison explain(FieldComparison field) {
    boolean mountsIt =
        field.differs()
            && field.field().startsWith(desired().kind().section() + ".")
            && field.desired() != null
            && (field.desired().reveal() + ",").startsWith(name() + ",");
    return live == null && mountsIt && !versions.versions().isEmpty()
        ? field.withNote(
            "A "
                + desired().kind().word()
                + " cannot change, and "
                + cause()
                + ", so a sync creates a new version.")
        : field;
  }

  Optional<Finding> finding() {
    String subject = desired().kind().label() + " " + name();
    Finding finding = null;
    if (unobtainable()) {
      finding =
          Finding.drift(
              Kind.MISSING,
              Remedy.MANUAL,
              subject
                  + " is external and does not exist. Create it with docker "
                  + desired().kind().word()
                  + " create.");
    } else if (live != null && versions.content(live) == Content.UNVERIFIED) {
      String why =
          desired().kind() == FileKind.SECRET && !live.hasLabel(SecretHash.LABEL)
              ? "Swarm never gives a secret back, and Driftline did not create this one. To replace it with the file's, sync with --rotate-secrets"
              : "The snapshot leaves it out.";
      finding = Finding.note(Kind.CHANGED, subject + ": content unverified. " + why);
    }
    return Optional.ofNullable(finding)
        .map(
            found -> found.onField(desired().kind().section() + "." + desired().key(), null, null));
  }

  private void rename(JsonNode holder, String key) {
    if (holder instanceof ObjectNode object && object.path(key).asText().equals(desired().name())) {
      object.put(key, name());
    }
  }
}
