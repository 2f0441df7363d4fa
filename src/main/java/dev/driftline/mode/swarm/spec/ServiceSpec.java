package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.mode.compose.translate.Body;
import java.util.Map;
import java.util.TreeMap;

/** Builds one service's spec. */
final class ServiceSpec {
  private final Project project;
  private final String name;
  private final JsonNode service;
  private final Place place;

  ServiceSpec(Project project, String name) {
    this.project = project;
    this.name = name;
    this.service = project.service(name);
    this.place = Place.of(project, name);
  }

  ObjectNode json() {
    DeploySpec deploy = new DeploySpec(service, place);
    ObjectNode spec = deploy.service().put("Name", project.name() + "_" + name);
    spec.set("Labels", DesiredSwarm.labels(service.at("/deploy/labels"), project.name()));
    spec.withObject("/EndpointSpec").set("Ports", ports());
    ObjectNode task = deploy.task();
    task.set("ContainerSpec", new ContainerSpec(project, service).json());
    task.set("Networks", networks());
    if (service.has("logging")) {
      task.set(
          "LogDriver",
          new Body(service.path("logging"))
              .copy("Name", "driver")
              .map("Options", "options", options -> Json.object(Json.stringMap(options)))
              .json());
    }
    spec.set("TaskTemplate", task);
    if (service.has(RecordedSpec.KEY)) {
      spec = RecordedSpec.join(service.path(RecordedSpec.KEY), spec);
    }
    try {
      ServiceImage.write(spec, service.path("image").asText());
    } catch (DriftlineException e) {
      throw place.fault("is not valid. " + e.getMessage(), "image");
    }
    return spec;
  }

  private ArrayNode networks() {
    Map<String, ObjectNode> byTarget = new TreeMap<>();
    service
        .path("networks")
        .forEachEntry((key, settings) -> {
          String target = project.model().path("networks").path(key).path("name").asText();
          ObjectNode attachment =
              new Body(settings)
                  .copy("Aliases", "aliases")
                  .copy("DriverOpts", "driver_opts")
                  .json()
                  .put("Target", target);
          if (!DesiredNetwork.PREDEFINED.contains(target)) {
            attachment.withArray("/Aliases").add(name);
          }
          byTarget.put(target, attachment);
        });
    return Json.array().addAll(byTarget.values());
  }

  private ArrayNode ports() {
    ArrayNode ports = Json.array();
    for (JsonNode port : service.path("ports")) {
      String published = port.path("published").asText("0");
      if (!published.matches("\\d{1,5}(-\\d{1,5})?")) {
        throw place.fault("has a published port that is not a number.", "ports");
      }
      // Where Compose picks one port of a range, a swarm publishes them all.
      int last = Integer.parseInt(published.substring(published.indexOf('-') + 1));
      for (int each = Integer.parseInt(published.replaceFirst("-.*", "")); each <= last; each++) {
        ports.add(
            new Body(port)
                .copy("Protocol", "protocol")
                .copy("TargetPort", "target")
                .copy("PublishMode", "mode")
                .json()
                .put("PublishedPort", each));
      }
    }
    return ports;
  }
}
