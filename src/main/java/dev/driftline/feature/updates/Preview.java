package dev.driftline.feature.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.distribution.RemoteImage;
import dev.driftline.base.Amounts;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.drift.secrets.Secrets;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What another image changes, told from the two configs. Masked.
 *
 * @param download in bytes: the layers that the running image lacks
 * @param releaseNotes always an https address
 * @param changes those that are known to break a service come first
 */
public record Preview(
    long download, @Nullable Instant built, @Nullable URI releaseNotes, List<Change> changes) {
  private static final String DATABASES =
      "(?:PG|POSTGRES|POSTGRESQL|MYSQL|MARIADB|PERCONA|MONGO|MONGODB|CASSANDRA|COUCHDB|ELASTICSEARCH|INFLUXDB|NEO4J|RABBITMQ)";
  private static final Pattern MAJOR = Pattern.compile(DATABASES + "_MAJOR");
  private static final Pattern VERSION = Pattern.compile(DATABASES + "_VERSION");
  private static final Pattern DATA_FOLDER = Pattern.compile("PGDATA|\\w*DATA_?DIR");

  /**
   * One setting of the image. A side is empty where the image lacks it.
   *
   * @param risk why it is known to break a service; null if it is not
   */
  public record Change(String setting, String before, String after, @Nullable String risk) {
    public String text(String arrow) {
      return (before.isEmpty() ? "(none)" : before)
          + " "
          + arrow
          + " "
          + (after.isEmpty() ? "(none)" : after);
    }
  }

  /** The size and the date, in words. */
  public String summary() {
    return "%s to download%s.%s"
        .formatted(
            Amounts.roughBytes(download),
            built == null ? "" : ", built on " + LocalDate.ofInstant(built, ZoneId.systemDefault()),
            changes.isEmpty() ? " The image's defaults stay the same." : "");
  }

  /**
   * {@code old} is the earlier image's defaults, and {@code layers} those that the host has. What
   * {@code service} sets for itself is no risk.
   */
  public static Preview of(
      JsonNode old, List<String> layers, RemoteImage next, JsonNode service, Secrets secrets) {
    JsonNode now = next.config();
    List<Change> changes = new ArrayList<>();
    changes.add(volumes(old, now));
    changes.add(
        new Change(
            "user",
            user(old),
            user(now),
            service.has("user")
                ? null
                : "It runs as another user, who may not own the files that are there."));
    changes.add(
        new Change(
            "entrypoint",
            words(old.path("Entrypoint"), secrets),
            words(now.path("Entrypoint"), secrets),
            null));
    changes.add(
        new Change(
            "command", words(old.path("Cmd"), secrets), words(now.path("Cmd"), secrets), null));
    changes.add(
        new Change(
            "working folder",
            Json.text(old.path("WorkingDir")),
            Json.text(now.path("WorkingDir")),
            null));
    changes.add(
        new Change(
            "ports",
            String.join(", ", keys(old, "ExposedPorts")),
            String.join(", ", keys(now, "ExposedPorts")),
            null));
    changes.add(
        new Change("health check", healthCheck(old, secrets), healthCheck(now, secrets), null));
    changes.removeIf(change -> change.before().equals(change.after()));
    changes.addAll(variables(variables(old), variables(now), service.path("environment"), secrets));
    changes.sort(Comparator.comparing(change -> change.risk() == null));
    return new Preview(
        download(layers, next),
        RepositoryAnswers.date(next.created()).orElse(null),
        Stream.of("org.opencontainers.image.source", "org.label-schema.vcs-url")
            .flatMap(label -> releaseNotes(Json.text(now.path("Labels").path(label))).stream())
            .findFirst()
            .orElse(null),
        List.copyOf(changes));
  }

  /** The label is the publisher's text, so nothing but a plain https address is taken from it. */
  static Optional<URI> releaseNotes(String source) {
    Matcher address =
        Pattern.compile("https://([a-zA-Z0-9.-]+(?::\\d{1,5})?)((?:/[\\w.~-]+){0,20})/?(?:[#?].*)?")
            .matcher(source);
    if (!address.matches()) {
      return Optional.empty();
    }
    String path = address.group(2).replaceFirst("\\.git$", "");
    return Optional.of(
        URI.create(
            "https://"
                + address.group(1)
                + switch (address.group(1)) {
                  case "github.com", "codeberg.org" ->
                      path.replaceFirst("^(/[^/]+/[^/]+).*", "$1/releases");
                  case "gitlab.com" -> path.replaceFirst("/-/.*", "") + "/-/releases";
                  default -> path;
                }));
  }

  /** A layer is reused only on top of the same layers. */
  private static long download(List<String> present, RemoteImage next) {
    int differs = Arrays.mismatch(present.toArray(), next.layers().toArray());
    return next.layerSizes().stream()
        .skip(differs < 0 ? present.size() : differs)
        .mapToLong(Long::longValue)
        .sum();
  }

  private static Change volumes(JsonNode old, JsonNode now) {
    Set<String> before = keys(old, "Volumes");
    Set<String> after = keys(now, "Volumes");
    String gone =
        before.stream().filter(path -> !after.contains(path)).collect(Collectors.joining(", "));
    String added =
        after.stream().filter(path -> !before.contains(path)).collect(Collectors.joining(", "));
    String risk =
        added.isEmpty()
            ? gone + " is no longer a volume, so its data is kept only if your files mount it."
            : "Its data moves from "
                + gone
                + " to "
                + added
                + ". Unless you move the mount and the data, it may start empty.";
    return new Change(
        "volumes",
        String.join(", ", before),
        String.join(", ", after),
        gone.isEmpty() ? null : risk);
  }

  private static List<Change> variables(
      Map<String, String> before, Map<String, String> after, JsonNode own, Secrets secrets) {
    Set<String> names = new TreeSet<>(before.keySet());
    names.addAll(after.keySet());
    List<Change> changes = new ArrayList<>();
    for (String name : names) {
      String old = before.getOrDefault(name, "");
      String now = after.getOrDefault(name, "");
      String risk = null;
      if (!old.isEmpty() && !now.isEmpty()) {
        boolean hasMajor = after.containsKey(name.replace("_VERSION", "_MAJOR"));
        if (MAJOR.matcher(name).matches()
            || (VERSION.matcher(name).matches() && !hasMajor && !major(old).equals(major(now)))) {
          risk =
              "This is another major version of the database, which may not start until its data is migrated.";
        } else if (DATA_FOLDER.matcher(name).matches() && !own.has(name)) {
          risk = "It looks for its data in another folder, and may start empty.";
        }
      }
      if (!old.equals(now)) {
        changes.add(new Change(name, secrets.named(name, old), secrets.named(name, now), risk));
      }
    }
    return changes;
  }

  /** A Debian package's version may start with an epoch, as in {@code 1:11.4.2}. */
  private static String major(String version) {
    return version.replaceFirst("^\\d+:", "").replaceFirst("(?<=\\d)\\D.*", "");
  }

  private static Map<String, String> variables(JsonNode config) {
    return Json.strings(config.path("Env")).stream()
        .map(line -> line.split("=", 2))
        .collect(
            Collectors.toMap(
                pair -> pair[0], pair -> pair.length > 1 ? pair[1] : "", (_, last) -> last));
  }

  private static String user(JsonNode config) {
    String user = Json.text(config.path("User"));
    return user.matches("|(0|root)(:(0|root))?") ? "root" : user;
  }

  private static String healthCheck(JsonNode config, Secrets secrets) {
    JsonNode check = config.path("Healthcheck");
    Stream<String> timing =
        Stream.of("Interval", "Timeout", "StartPeriod", "Retries")
            .filter(key -> check.path(key).asLong() > 0)
            .map(key ->
                key.replace("tP", "t p").toLowerCase(Locale.ROOT)
                    + " "
                    + (key.equals("Retries")
                        ? check.path(key).asText()
                        : Durations.format(check.path(key).asLong())));
    return Stream.concat(
            Stream.of(
                words(check.path("Test"), secrets).replaceFirst("^(CMD(-SHELL)? |NONE$)", "")),
            timing)
        .collect(Collectors.joining(", "));
  }

  private static String words(JsonNode list, Secrets secrets) {
    return String.join(" ", secrets.words(Json.strings(list)));
  }

  private static Set<String> keys(JsonNode config, String key) {
    return config
        .path(key)
        .propertyStream()
        .map(entry -> entry.getKey().replaceFirst("(?<=.)/$", ""))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
