package dev.driftline.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.check.HeldFile;
import dev.driftline.engine.Archives;
import dev.driftline.live.Container;
import dev.driftline.live.FileKey;
import dev.driftline.live.LiveFile;
import dev.driftline.model.Json;
import dev.driftline.plan.ComposeOperation.Deliver;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Writes mounted files on the host, through a container that binds their folder and never starts:
 * the service's own mount may be read-only, and a file that is itself a mount cannot be replaced.
 */
final class Delivery {
  private static final String MOUNT = "/driftline-files";
  private static final int FILE_MODE = 0644;
  private static final int PROGRAM_MODE = 0755;
  private static final int OTHERS_READ = 0004;

  private final Site site;
  private final Deliver operation;
  private final List<Container> readers;
  private final String folder;

  /** What each changed file was before, by its path in the helper. */
  private final Map<String, LiveFile> earlier = new LinkedHashMap<>();

  /** {@code readers} run with the files, and are to be restarted or replaced. */
  Delivery(Site site, Deliver operation, List<Container> readers) {
    this.readers = readers;
    this.site = site;
    this.operation = operation;
    HeldFile first = operation.files().getFirst();
    String source = first.mountSource();
    this.folder = first.mountedAlone() ? source.substring(0, source.lastIndexOf('/')) : source;
  }

  void run(Step step, Journal journal) {
    inHelper(helper -> {
      // By the host's clock, or a desk that runs ahead would date files after the restart.
      Instant now = site.containers().inspect(helper).created();
      for (HeldFile file : operation.files()) {
        step.checkCancelled();
        deliver(file, helper, now, step, journal);
      }
    });
  }

  private void deliver(HeldFile file, String helper, Instant now, Step step, Journal journal) {
    String path = MOUNT + file.hostPath().substring(folder.length());
    LiveFile found = Archives.get(site.engine(), new FileKey(helper, path));
    if (file.matches(found)) {
      return;
    }
    if (!file.mayReplace(found)) {
      if (found instanceof LiveFile.Unreadable unreadable
          && file.access() == HeldFile.Access.READ_ONLY) {
        throw new SyncFailure(
            file.hostPath() + " cannot be replaced: " + unreadable.reason() + ".");
      }
      step.output("Left " + file.hostPath() + " as it is: a service may have written it.");
      return;
    }
    if (site.engine().handshake().podman()
        && found instanceof LiveFile.Present old
        && (old.mode() & OTHERS_READ) == 0) {
      // As root's, it could lock the service out, and so would the copy that a revert puts back.
      throw new SyncFailure(
          file.hostPath()
              + " cannot be replaced: it is private, and Podman does not say whose it is. Copy it there by hand, then redeploy.");
    }
    if (earlier.isEmpty()) {
      readers.forEach(reader -> site.reminders().add(reader.id(), step, journal));
      journal.record(step, this::restore);
    }
    earlier.put(path, found);
    if (found instanceof LiveFile.Unreadable) {
      Archives.remove(
          site.engine(), helper, path); // the empty folder that the engine made for a missing file
    }
    Archives.put(
        site.engine(),
        helper,
        path,
        found instanceof LiveFile.Present old
            ? new LiveFile.Present(file.bytes(), old.mode(), old.uid(), old.gid(), now)
            : new LiveFile.Present(
                file.bytes(), file.executable() ? PROGRAM_MODE : FILE_MODE, 0, 0, now));
    step.output((found instanceof LiveFile.Present ? "Replaced " : "Created ") + file.hostPath());
  }

  private void restore() {
    inHelper(helper ->
        earlier.forEach((path, was) -> {
          if (was instanceof LiveFile.Present present) {
            Archives.put(site.engine(), helper, path, present);
          } else {
            Archives.remove(site.engine(), helper, path);
          }
        }));
  }

  private void inHelper(Consumer<String> work) {
    ObjectNode body = Json.object().put("Image", operation.image()).put("User", "0:0");
    body.putArray("Entrypoint").add("never-started");
    Helpers helpers = new Helpers(site);
    helpers.label(body, "files", Duration.ZERO);
    body.putObject("HostConfig")
        .put("NetworkMode", "none")
        .putArray("Binds")
        .add((folder.isEmpty() ? "/" : folder) + ":" + MOUNT);
    String name = site.stack().context().project() + "-driftline-files";
    helpers.with(name, () -> site.containers().create(name, body, null, new HashMap<>()), work);
  }
}
