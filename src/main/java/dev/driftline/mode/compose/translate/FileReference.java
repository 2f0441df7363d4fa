package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A service's use of a config or secret.
 *
 * @param section {@code configs} or {@code secrets}
 * @param use the item in the service's list
 */
public record FileReference(String section, JsonNode use) {
  private static final Pattern ABSOLUTE = Pattern.compile("(/|[A-Za-z]:[\\\\/]|\\\\\\\\).*");

  private static final int DEFAULT_MODE = 0444;

  /** Secrets first, as they win a shared target. */
  public static List<FileReference> of(JsonNode service) {
    List<FileReference> references = new ArrayList<>();
    for (String section : List.of("secrets", "configs")) {
      for (JsonNode use : service.path(section)) {
        references.add(new FileReference(section, use));
      }
    }
    return references;
  }

  static List<FileReference> of(ServiceSource source) {
    return of(source.definition());
  }

  /** Where a section's files lie unless they have an absolute target. */
  public static String folder(String section) {
    return section.equals("secrets") ? "/run/secrets/" : "/";
  }

  /** Its path in the container. */
  public String target() {
    String written = use.path("target").asText(key());
    return ABSOLUTE.matcher(written).matches() ? written : folder(section) + written;
  }

  /** The read-only bind, for one that is a file on the host. */
  Optional<ObjectNode> mount(ServiceSource source) {
    JsonNode declared = declaration(source);
    if (!declared.has("file")) {
      return Optional.empty();
    }
    ObjectNode mount = new Body(declared).copy("Source", "file").json();
    if (section.equals("secrets")) {
      mount.putObject("BindOptions");
    }
    return Optional.of(mount.put("Type", "bind").put("Target", target()).put("ReadOnly", true));
  }

  /** What to copy in, for one that is inline or a variable. Compose copies no empty file. */
  Optional<InjectedFile> injected(ServiceSource source) {
    JsonNode declared = declaration(source);
    String content = content(source, declared);
    if (content.isEmpty()) {
      return Optional.empty();
    }
    if (source.get("read_only").asBoolean()) {
      throw refusal(source, "must be a file, since the service is read_only.");
    }
    JsonNode mode = use.path("mode");
    return Optional.of(
        new InjectedFile(
            target(),
            content,
            mode.isTextual() ? Integer.parseInt(mode.asText(), 8) : mode.asInt(DEFAULT_MODE),
            id(source, "uid"),
            id(source, "gid"),
            section.equals("secrets") || declared.has("environment")));
  }

  private String content(ServiceSource source, JsonNode declared) {
    if (declared.has("content") || !declared.has("environment")) {
      return declared.path("content").asText();
    }
    String variable = declared.path("environment").asText();
    String value = source.project().variables().get(variable);
    if (value == null) {
      throw refusal(source, "needs the variable " + variable + ". It is not set.");
    }
    return value;
  }

  private long id(ServiceSource source, String attribute) {
    String written = use.path(attribute).asText("0");
    if (!written.matches("\\d{1,10}")) {
      throw refusal(source, "has a " + attribute + " that is not a number.");
    }
    return Long.parseLong(written);
  }

  private JsonNode declaration(ServiceSource source) {
    JsonNode declared = source.project().model().path(section).path(key());
    for (String attribute : List.of("external", "driver", "template_driver")) {
      if (declared.path(attribute).asBoolean(declared.has(attribute))) {
        throw refusal(source, "sets " + attribute + ". Only a swarm supports that.");
      }
    }
    return declared;
  }

  private String key() {
    return use.path("source").asText();
  }

  private InputException refusal(ServiceSource source, String problem) {
    return source.refusal(section, "uses " + section + "." + key() + ", which " + problem);
  }
}
