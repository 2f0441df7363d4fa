package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.plan.ComposeOperation.Deliver;
import dev.driftline.mode.compose.translate.DesiredService;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes mounted files on the host, through a container that binds their folder and never starts:
 * the service's own mount may be read-only, and a file that is itself a mount cannot be replaced.
 */
final class Delivery {
  private static final String MOUNT = "/driftline-files";
  private static final int FILE_MODE = 0644;
  private static final int PROGRAM_MODE = 0755;
  private static final int OTHERS_READ = 0004;
  private static final int GROUP_WRITES = 0020;

  private final SyncTarget target;
  private final Deliver operation;
  private final List<Container> readers;
  private final String folder;

  /** What each changed file was before, by its path in the helper. */
  private final Map<String, LiveFile> earlier = new LinkedHashMap<>();

  /** {@code readers} run with the files, and are to be restarted or replaced. */
  Delivery(SyncTarget target, Deliver operation, List<Container> readers) {
    this.readers = readers;
    this.target = target;
    this.operation = operation;
    ManagedFile first = operation.files().getFirst();
    String source = first.mountSource();
    this.folder = first.mountedAlone() ? source.substring(0, source.lastIndexOf('/')) : source;
  }

  void run(Step step, Journal journal) {
    String closed = operation.closed();
    if (closed != null) {
      close(closed, step);
    }
    inHelper(
        folder,
        helper -> {
          // By the host's clock, or a computer that runs ahead would date files after the restart.
          Instant now = target.containers().inspect(helper).created();
          for (ManagedFile file : operation.files()) {
            step.checkCancelled();
            deliver(file, helper, now, step, journal);
          }
        });
  }

  private void deliver(ManagedFile file, String helper, Instant now, Step step, Journal journal) {
    String path = MOUNT + file.hostPath().substring(folder.length());
    LiveFile found = Archives.get(target.engine(), new FileKey(helper, path));
    if (file.removed() ? !file.isOrphan(found) : file.matches(found)) {
      return;
    }
    if (!file.removed() && !file.mayReplace(found)) {
      if (found instanceof LiveFile.Unreadable unreadable
          && file.access() == ManagedFile.Access.READ_ONLY) {
        throw new SyncFailure(
            file.hostPath() + " cannot be replaced: " + unreadable.reason() + ".");
      }
      step.output("Left " + file.hostPath() + " as it is: a service may have written it.");
      return;
    }
    if (target.engine().handshake().podman()
        && found instanceof LiveFile.Present old
        && (old.mode() & OTHERS_READ) == 0) {
      // As root's, it could lock the service out, and so would the copy that a revert puts back.
      throw new SyncFailure(
          file.hostPath()
              + " cannot be replaced: it is private, and Podman does not say whose it is. Copy it there by hand, then redeploy.");
    }
    if (earlier.isEmpty()) {
      readers.forEach(reader -> target.pendingRestarts().add(reader.id(), step, journal));
      journal.record(step, this::restore);
    }
    LiveFile.Present copy = file.removed() ? null : copy(file, found, helper, now);
    earlier.put(path, found);
    // An unreadable one is the empty folder that the engine made for a missing file.
    if (copy == null || found instanceof LiveFile.Unreadable) {
      Archives.remove(target.engine(), helper, path);
    }
    if (copy != null) {
      Archives.put(target.engine(), helper, path, copy);
    }
    step.output(
        (copy == null ? "Removed " : (found instanceof LiveFile.Present ? "Replaced " : "Created "))
            + file.hostPath());
  }

  /** A file that was there keeps its owner and mode, unless that would show a secret to all. */
  private LiveFile.Present copy(ManagedFile file, LiveFile found, String helper, Instant now) {
    LiveFile.Present usual =
        found instanceof LiveFile.Present old
            ? new LiveFile.Present(file.bytes(), old.mode(), old.uid(), old.gid(), now)
            : new LiveFile.Present(
                file.bytes(), file.executable() ? PROGRAM_MODE : FILE_MODE, 0, 0, now);
    boolean secret =
        file.secret()
            || (!(found instanceof LiveFile.Present)
                && target.stack().context().managedFiles().holdsSecret().test(file));
    boolean exposed = secret && operation.closed() == null && (usual.mode() & OTHERS_READ) != 0;
    return exposed
        ? new LiveFile.Present(file.bytes(), usual.mode() & 0700, reader(file, helper), 0, now)
        : usual;
  }

  /** The one user, besides root, that the services which mount the file run as. */
  private long reader(ManagedFile file, String helper) {
    Set<String> users = new HashSet<>();
    for (String name : operation.services()) {
      DesiredService service = target.stack().service(name).orElseThrow().service();
      String own = Json.text(service.definition().path("user"));
      users.add(
          (own.isEmpty()
                  ? Json.text(
                      target
                          .engine()
                          .get(ApiPath.of("/images/{}/json", service.image()))
                          .at("/Config/User"))
                  : own)
              .replaceFirst(":.*", ""));
    }
    users.removeAll(Set.of("", "0", "root"));
    String user = users.isEmpty() ? "0" : users.iterator().next();
    Stream<String> numbers =
        user.matches("\\d+")
            ? Stream.of(user)
            : (Archives.get(target.engine(), new FileKey(helper, "/etc/passwd"))
                        instanceof LiveFile.Present passwd
                    ? passwd.bytes().lines()
                    : Stream.<String>empty())
                .filter(line -> line.startsWith(user + ":"))
                .map(line -> line.replaceFirst("^[^:]*:[^:]*:(\\d+):.*", "$1"));
    return numbers
        .filter(number -> users.size() <= 1 && number.matches("\\d{1,10}"))
        .map(Long::parseLong)
        .findFirst()
        .orElseThrow(() ->
            new SyncFailure(
                file.hostPath()
                    + " is secret, and cannot be kept from the host's other users while "
                    + String.join(" and ", new TreeSet<>(users))
                    + " can read it. Keep it in a subfolder of the stack's folder, and mount no folder above that."));
  }

  /**
   * Before the secret is written. A group that may write the folder keeps it, and so its access.
   */
  private void close(String closed, Step step) {
    inHelper(
        closed,
        helper -> {
          // Opening the helper makes the engine create the folder, if it is missing.
          Archives.get(target.engine(), new FileKey(helper, MOUNT + "/" + UUID.randomUUID()));
          HostFile found = target.hostFiles().stat(closed);
          if (found.type() != HostFile.Type.FOLDER) {
            throw new SyncFailure(
                closed
                    + " cannot be closed to the host's other users, so no secret is written there. "
                    + found.detail());
          }
          int mode = found.mode() & ((found.mode() & GROUP_WRITES) == 0 ? ~0077 : ~0007);
          if (mode != found.mode()) {
            Archives.chmodFolder(target.engine(), helper, MOUNT, found, mode);
            step.output("Closed " + closed + " to other users");
          }
        });
  }

  private void restore() {
    inHelper(
        folder,
        helper ->
            earlier.forEach((path, was) -> {
              if (was instanceof LiveFile.Present present) {
                Archives.put(target.engine(), helper, path, present);
              } else {
                Archives.remove(target.engine(), helper, path);
              }
            }));
  }

  private void inHelper(String folder, Consumer<String> work) {
    ObjectNode body = Json.object().put("Image", operation.image()).put("User", "0:0");
    body.putArray("Entrypoint").add("never-started");
    Helpers helpers = new Helpers(target);
    helpers.label(body, "files", Duration.ZERO);
    body.putObject("HostConfig")
        .put("NetworkMode", "none")
        .putArray("Binds")
        .add((folder.isEmpty() ? "/" : folder) + ":" + MOUNT);
    String name = target.stack().context().project() + "-driftline-files";
    helpers.with(name, () -> target.containers().create(name, body, "", new HashMap<>()), work);
  }
}
