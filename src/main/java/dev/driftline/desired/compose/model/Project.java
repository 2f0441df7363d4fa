package dev.driftline.desired.compose.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.Lists;
import dev.driftline.base.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A loaded compose project.
 *
 * @param model what {@code docker compose config --format json} prints, with {@code x-} keys kept
 *     and {@code $} not doubled; never changed after loading
 * @param envFiles those that were named, not the implied {@code .env}
 * @param inactiveServices those of profiles that are off; they are not in the model
 * @param inactiveResources the networks and volumes that are declared and that no active service
 *     uses, as {@code networks.KEY}
 * @param variables what interpolation could see
 * @param providers every declared secret, those that no service mounts included
 * @param secretUses the values that were resolved or decrypted, each with its place in the model
 */
public record Project(
    String name,
    Path directory,
    List<Path> files,
    List<Path> envFiles,
    ObjectNode model,
    Set<String> inactiveServices,
    Set<String> inactiveResources,
    Map<String, String> variables,
    Provenance provenance,
    List<Warning> warnings,
    Map<String, SecretProvider> providers,
    List<VariableUse> secretUses) {

  /** Something that Compose would also load, but that is probably a mistake. */
  public record Warning(Origin origin, String message) {}

  /** The same project with a rewritten model, in which {@code more} values are secret. */
  public Project with(ObjectNode rewritten, Provenance traced, List<VariableUse> more) {
    return new Project(
        name,
        directory,
        files,
        envFiles,
        rewritten,
        inactiveServices,
        inactiveResources,
        variables,
        traced,
        warnings,
        providers,
        Lists.concat(secretUses, more));
  }

  /** The same project, for which these services are no orphans either. */
  public Project withInactive(Set<String> more) {
    return new Project(
        name,
        directory,
        files,
        envFiles,
        model,
        Stream.concat(inactiveServices.stream(), more.stream()).collect(Collectors.toSet()),
        inactiveResources,
        variables,
        provenance,
        warnings,
        providers,
        secretUses);
  }

  public JsonNode services() {
    return model.path("services");
  }

  public JsonNode service(String service) {
    return services().path(service);
  }

  /** The line of a value; the project's folder for one that no file spells out. */
  public Origin origin(List<String> path) {
    return provenance.origin(path).orElseGet(() -> new Origin(directory, 0));
  }

  /** The line of a service's attribute, or else of the service. */
  public Origin origin(String service, String attribute) {
    return provenance
        .origin(List.of("services", service, attribute))
        .orElseGet(() -> origin(List.of("services", service)));
  }

  /** A copy of a part of a model that interpolation turns back into the original. */
  public static JsonNode escaped(JsonNode part) {
    return Json.mapScalars(
        part, node -> node.isTextual() ? new TextNode(node.asText().replace("$", "$$")) : node);
  }

  @Override
  public String toString() {
    return name; // the model holds secrets
  }
}
