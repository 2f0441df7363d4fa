package dev.driftline.mode.compose.compare;

import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** What Podman ignores or does not show, so that a difference need not be drift. */
public final class PodmanCaveats {
  public static final String NOT_SHOWN = "Podman does not report it as it was set.";

  static final Field.Caveat UNREPORTED = when((comparison, key) -> true, NOT_SHOWN);

  static final Field.Caveat LINKS = when((comparison, key) -> true, "Podman has no links.");

  static final Field.Caveat ADDRESS =
      when(
          (comparison, key) -> !comparison.container().running(),
          "Podman shows the address only while the container runs.");

  static final Field.Caveat UNSET_VARIABLE =
      when(
          (comparison, key) -> Json.strings(comparison.desired().at("/Env")).contains(key),
          "Podman cannot unset a variable.");

  static final Field.Caveat UNLIMITED_SWAP =
      when(
          (comparison, key) -> comparison.desired().host("MemorySwap").asLong() < 0,
          "Podman takes unlimited swap for the default, which is twice the memory limit.");

  static final Field.Caveat UNLIMITED_ULIMIT =
      when(
          (comparison, key) ->
              comparison
                  .desired()
                  .host("Ulimits")
                  .valueStream()
                  .anyMatch(each ->
                      Formats.ulimitName(each).equals(key) && each.path("Hard").asLong() < 0),
          "Podman may put a limit of its own in place of none.");

  static final Field.Caveat CAPABILITIES =
      when(
          (comparison, key) -> comparison.either(side -> side.host("Privileged").asBoolean()),
          "Podman does not list the capabilities of a privileged container.");

  static final Field.Caveat CGROUP =
      when(
          (comparison, key) -> Json.text(comparison.live().host("CgroupnsMode")).isEmpty(),
          NOT_SHOWN);

  /** Of these options, only two are known to come back as they were set. */
  static final Field.Caveat SECURITY =
      when(
          (comparison, key) ->
              Stream.of("no-new-privileges=true", "seccomp=unconfined")
                  .allMatch(option ->
                      Security.has(comparison.desired(), option)
                          == Security.has(comparison.live(), option)),
          NOT_SHOWN);

  static final Field.Caveat MOUNT_OPTIONS =
      when(
          (comparison, target) -> {
            Mount wanted = comparison.desired().mounts().get(target);
            Mount found = comparison.live().mounts().get(target);
            return wanted != null
                && found != null
                && !wanted.type().equals("tmpfs")
                && wanted.sameData(found, comparison.inventory())
                && wanted.holdsData() == found.holdsData();
          },
          "Only its options differ, and Podman does not report all of them.");

  private PodmanCaveats() {}

  private static Field.Caveat when(BiPredicate<Comparison, String> applies, String reason) {
    return (comparison, key, declared) ->
        Optional.of(reason)
            .filter(_ -> comparison.inventory().podman() && applies.test(comparison, key));
  }
}
