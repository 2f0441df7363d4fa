package dev.driftline.compare;

import dev.driftline.model.Json;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What Podman ignores or does not show, so that a difference need not be drift. */
final class PodmanCaveats {
  static final String NOT_SHOWN = "Podman does not report it as it was set.";

  static final Field.Caveat UNREPORTED = when((scene, key) -> true, NOT_SHOWN);

  static final Field.Caveat LINKS = when((scene, key) -> true, "Podman has no links.");

  static final Field.Caveat ADDRESS =
      when(
          (scene, key) -> !scene.container().running(),
          "Podman shows the address only while the container runs.");

  static final Field.Caveat UNSET_VARIABLE =
      when(
          (scene, key) -> Json.strings(scene.desired().at("/Env")).contains(key),
          "Podman cannot unset a variable.");

  static final Field.Caveat UNLIMITED_SWAP =
      when(
          (scene, key) -> scene.desired().host("MemorySwap").asLong() < 0,
          "Podman takes unlimited swap for the default, which is twice the memory limit.");

  static final Field.Caveat UNLIMITED_ULIMIT =
      when(
          (scene, key) ->
              scene
                  .desired()
                  .host("Ulimits")
                  .valueStream()
                  .anyMatch(each ->
                      Formats.ulimitName(each).equals(key) && each.path("Hard").asLong() < 0),
          "Podman may put a limit of its own in place of none.");

  static final Field.Caveat CAPABILITIES =
      when(
          (scene, key) -> scene.either(side -> side.host("Privileged").asBoolean()),
          "Podman does not list the capabilities of a privileged container.");

  static final Field.Caveat CGROUP =
      when((scene, key) -> Json.text(scene.live().host("CgroupnsMode")).isEmpty(), NOT_SHOWN);

  /** Of these options, only two are known to come back as they were set. */
  static final Field.Caveat SECURITY =
      when(
          (scene, key) ->
              Stream.of("no-new-privileges=true", "seccomp=unconfined")
                  .allMatch(option ->
                      Security.has(scene.desired(), option) == Security.has(scene.live(), option)),
          NOT_SHOWN);

  static final Field.Caveat MOUNT_OPTIONS =
      when(
          (scene, target) -> {
            Mount wanted = scene.desired().mounts().get(target);
            Mount found = scene.live().mounts().get(target);
            return wanted != null
                && found != null
                && !wanted.type().equals("tmpfs")
                && wanted.sameData(found, scene.inventory())
                && wanted.holdsData() == found.holdsData();
          },
          "Only its options differ, and Podman does not report all of them.");

  private PodmanCaveats() {}

  private static Field.Caveat when(BiPredicate<Scene, String> applies, String reason) {
    return (scene, key, declared) ->
        Optional.of(reason).filter(_ -> scene.inventory().podman() && applies.test(scene, key));
  }
}
