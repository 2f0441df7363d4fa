package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.mode.compose.translate.Body;
import dev.driftline.mode.compose.translate.Capabilities;
import java.util.List;

/** The part of a service's spec that describes its containers, but for the image. */
record ContainerSpec(Project project, JsonNode service) {
  private static final int WORLD_READABLE = 0444;

  ObjectNode json() {
    ObjectNode json =
        new Body(service)
            .copy("Command", "entrypoint")
            .copy("Args", "command")
            .copy("Hostname", "hostname")
            .copy("Dir", "working_dir")
            .copy("User", "user")
            .copy("StopSignal", "stop_signal")
            .nanos("StopGracePeriod", "stop_grace_period")
            .copy("TTY", "tty")
            .copy("OpenStdin", "stdin_open")
            .copy("ReadOnly", "read_only")
            .copy("Isolation", "isolation")
            .copy("Init", "init")
            .copy("Sysctls", "sysctls")
            .environment()
            .each("Hosts", "extra_hosts", ContainerSpec::hostsLine)
            .map("Healthcheck", "healthcheck", ContainerSpec::healthcheck)
            .ulimits()
            .each("Mounts", "volumes", mount -> MountSpec.of(mount, project))
            .each("Secrets", "secrets", reference -> reference(FileKind.SECRET, reference))
            .each("Configs", "configs", reference -> reference(FileKind.CONFIG, reference))
            .json();
    json.set("Labels", DesiredSwarm.labels(service.path("labels"), project.name()));
    if (service.has("dns") || service.has("dns_search")) {
      json.set(
          "DNSConfig",
          new Body(service).copy("Nameservers", "dns").copy("Search", "dns_search").json());
    }
    List<String> added = capabilities("cap_add");
    json.set("CapabilityAdd", Json.array(added));
    json.set(
        "CapabilityDrop",
        Json.array(
            capabilities("cap_drop").stream().filter(name -> !added.contains(name)).toList()));
    credentials(json);
    return json;
  }

  private List<String> capabilities(String key) {
    List<String> names = Capabilities.normalise(service.path(key));
    return names.contains("ALL") ? List.of("ALL") : names;
  }

  private void credentials(ObjectNode json) {
    ObjectNode privileges = json.putObject("Privileges");
    JsonNode declared = service.path("credential_spec");
    if (declared.isEmpty()) {
      return;
    }
    ObjectNode credentials =
        new Body(declared).copy("File", "file").copy("Registry", "registry").json();
    if (declared.has("config")) {
      String name = nameOf(FileKind.CONFIG, declared.path("config").asText());
      credentials.put("Config", name);
      json.withArray("/Configs").addObject().put("ConfigName", name).putObject("Runtime");
    }
    privileges.set("CredentialSpec", credentials);
  }

  private ObjectNode reference(FileKind kind, JsonNode reference) {
    String source = reference.path("source").asText();
    String target = reference.path("target").asText(source);
    ObjectNode json = Json.object().put(kind.nameKey(), nameOf(kind, source));
    json.putObject("File")
        .put(
            "Name",
            kind == FileKind.SECRET && target.equals(kind.folder() + source) ? source : target)
        .put("UID", reference.path("uid").asText("0"))
        .put("GID", reference.path("gid").asText("0"))
        .put(
            "Mode",
            reference.has("mode")
                ? Integer.parseInt(reference.path("mode").asText(), 8)
                : WORLD_READABLE);
    return json;
  }

  private String nameOf(FileKind kind, String key) {
    return project
        .model()
        .path(kind.section())
        .path(key)
        .path("name")
        .asText(project.name() + "_" + key);
  }

  private static JsonNode hostsLine(JsonNode entry) {
    return JsonNodeFactory.instance.textNode(entry.asText().replaceFirst("^([^=]*)=(.*)", "$2 $1"));
  }

  private static JsonNode healthcheck(JsonNode check) {
    if (check.path("disable").asBoolean()) {
      return Json.object().set("Test", Json.array(List.of("NONE")));
    }
    return Body.healthcheck(check).copy("Retries", "retries").json();
  }
}
