package dev.driftline.actual.backup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.backup.Backup.Part;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Notes;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import dev.driftline.base.Slashes;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One stack's backups on one host. Whoever changes them holds the stack's lock. */
public final class BackupStore {
  private static final String PURPOSE = "backup";

  private final Engine engine;
  private final String project;
  private final Notes notes;
  private final Helper helper;

  /** A part that is to go back into {@code into}. */
  public record Placement(Part part, DataSource into) {}

  public BackupStore(Engine engine, String project) {
    this.engine = engine;
    this.project = project;
    this.notes = new Notes(engine, project);
    this.helper = new Helper(engine, project);
  }

  /** The newest first. */
  public List<Backup> list() {
    return Backup.in(notes.volumes(), project);
  }

  /** It is on the host once it has a part. */
  public Backup begin(String id, Backup.Cause cause, Set<String> finishedJobs) {
    return new Backup(
        id,
        Timestamps.read(engine.get(ApiPath.of("/info")).path("SystemTime")),
        cause,
        false,
        List.of(),
        finishedJobs);
  }

  /**
   * Copies mounts, or with a {@code layer} the one part that stands for it. Returns the backup with
   * them.
   */
  public Backup add(Backup backup, List<Part> parts, @Nullable Layer layer, Progress progress) {
    return index(backup.with(copy(backup, backup.parts().size(), parts, layer, progress)));
  }

  /**
   * As {@link #add}, for copies that run side by side: the folders are numbered after {@code
   * taken}, and nothing is indexed yet.
   */
  public List<Part> copy(
      Backup backup, int taken, List<Part> parts, @Nullable Layer layer, Progress progress) {
    List<ObjectNode> mounts = new ArrayList<>(List.of(createVolume(backup).at("/backup", true)));
    List<String> command = new ArrayList<>(List.of("save"));
    List<String> folders = new ArrayList<>();
    for (Part part : parts) {
      folders.add((taken + folders.size() + 1) + "-" + part.service().replaceAll("[^\\w.-]", "_"));
      command.addAll(List.of(Integer.toString(folders.size()), folders.getLast(), part.target()));
      DataSource source =
          layer == null || layer.folder() == null ? part.source() : DataSource.bind(layer.folder());
      if (source != null) {
        mounts.add(source.at("/data/" + folders.size(), false));
      } else if (layer != null) {
        helper.withMounts(
            mounts, id -> new LayerStream(engine, progress).save(layer, id, folders.getLast()));
      }
    }
    List<String> sizes =
        helper.lines(
            new Helper.Task(
                command,
                mounts,
                layer == null || layer.folder() == null ? Map.of() : Map.of(1, layer.roots()),
                folders.stream().map(folder -> "/backup/" + folder).toList()),
            progress);
    return IntStream.range(0, parts.size())
        .mapToObj(at -> parts.get(at).stored(folders.get(at), Long.parseLong(sizes.get(at)) << 10))
        .toList();
  }

  public Backup index(Backup backup) {
    notes.write(Backup.SUBJECT + backup.id(), backup.toJson());
    return backup;
  }

  /** Whether holes and extended attributes were lost, for want of GNU's programs. */
  public boolean keepsLess() {
    return helper.keepsLess();
  }

  /** Makes each place hold just what its part does. It can be run again after any failure. */
  public void restore(
      Backup backup, List<Placement> placements, HostFiles hostFiles, Progress progress) {
    List<ObjectNode> mounts = new ArrayList<>(List.of(volumeOf(backup).at("/backup", false)));
    List<String> command = new ArrayList<>(List.of("restore"));
    List<String> watched = new ArrayList<>();
    for (Placement placement : placements) {
      String place = "/data/" + mounts.size();
      DataSource into = placement.into();
      command.add("/backup/" + placement.part().folder() + placement.part().target());
      if (!into.volume() && !hostFiles.stat(into.name()).exists()) {
        // Only the backup knows whether it is a file or a folder, so the script makes it.
        ObjectNode parent = DataSource.bind(Slashes.parent(into.name())).at(place, true);
        mounts.add(parent.set("BindOptions", Json.object().put("CreateMountpoint", true)));
        command.add(place + into.name().substring(into.name().lastIndexOf('/')));
      } else {
        mounts.add(into.at(place, true));
        command.add(place);
        watched.add(place);
      }
    }
    helper.run(
        new Helper.Task(command, mounts, Map.of(), watched),
        OutputStream.nullOutputStream(),
        progress);
  }

  /** Writes a layer's files into a container that has yet to start. */
  public void restoreLayer(Backup backup, Part part, String containerId, Progress progress) {
    helper.withMounts(
        List.of(volumeOf(backup).at("/backup", false)),
        id -> new LayerStream(engine, progress).restore(id, part.folder(), containerId));
  }

  /** As a tar archive. It needs no lock. */
  public void export(Backup backup, OutputStream out, Progress progress) {
    List<String> command =
        Stream.concat(Stream.of("pack"), backup.contents().stream().map(Part::folder)).toList();
    new Helper(engine, null)
        .run(
            new Helper.Task(
                command, List.of(volumeOf(backup).at("/backup", false)), Map.of(), List.of()),
            out,
            progress);
  }

  /** Streams another host's backup here, where it becomes {@code copy}. */
  public Backup fetch(BackupStore other, Backup original, Backup copy, Progress progress) {
    List<ObjectNode> mounts = List.of(createVolume(copy).at("/backup", true));
    helper.withMounts(
        mounts,
        id -> {
          Pieces pieces = new Pieces(engine, id, progress);
          other.export(original, pieces, progress);
          pieces.flush();
        });
    helper.run(
        new Helper.Task(List.of("unpack"), mounts, Map.of(), List.of()),
        OutputStream.nullOutputStream(),
        progress);
    return index(copy.with(original.contents()));
  }

  /** Removes the backups that are displaced, and those that never got a part. Returns the rest. */
  public List<Backup> tidy() {
    List<Volume> volumes = notes.volumes();
    List<Backup> kept = Backup.retained(Backup.in(volumes, project));
    for (Volume volume : volumes) {
      String id =
          volume
              .name()
              .substring(Math.min(volume.name().length(), Backup.volumeName(project, "").length()));
      if (volume.label(DriftlineLabels.HELPER).equals(PURPOSE)
          && kept.stream().noneMatch(backup -> backup.id().equals(id))) {
        try {
          notes.erase(Backup.SUBJECT + id);
          notes.remove(volume);
        } catch (EngineException e) {
          Log.debug(
              "{} stays until the next backup: {}",
              volume.name(),
              e); // an export may be reading it
        }
      }
    }
    return kept;
  }

  private DataSource volumeOf(Backup backup) {
    return DataSource.volume(Backup.volumeName(project, backup.id()));
  }

  private DataSource createVolume(Backup backup) {
    if (backup.parts().isEmpty()) {
      engine.post(
          ApiPath.of("/volumes/create"),
          Json.object()
              .put("Name", volumeOf(backup).name())
              .set(
                  "Labels",
                  Json.object()
                      .put(DriftlineLabels.HELPER, PURPOSE)
                      .put(DriftlineLabels.SERVES, project)));
    }
    return volumeOf(backup);
  }
}
