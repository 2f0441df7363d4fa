package dev.driftline.app.cli.output;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.sync.SyncResult;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reports as scripts read them. Every key is always there, and null when it has no value.
 *
 * @param withFields whether services, containers and resources list their compared fields
 */
public record ReportJson(boolean withFields) {
  public ObjectNode report(Report report) {
    ObjectNode json = FormatOption.document();
    json.set("hosts", array(report.hosts(), ReportJson::host));
    return json.set("stacks", array(report.stacks(), this::stack));
  }

  ObjectNode stack(StackReport stack) {
    ObjectNode json =
        Json.object()
            .put("name", stack.id().name())
            .put("host", stack.id().host())
            .put("sync", stack.sync().word())
            .put("health", stack.health().word())
            .put("source", stack.source())
            .setAll(SourceJson.of(stack.details()));
    json.set("findings", array(stack.findings(), ReportJson::finding));
    json.set("services", array(stack.services(), this::service));
    return json.set("resources", array(stack.resources(), this::resource));
  }

  /** A stack as {@code state} finds it, with the plan's keys beside the report's. */
  public ObjectNode plan(Plan plan, StackReport state) {
    ObjectNode json = stack(state);
    json.set(
        "operations",
        array(
            plan.operations(),
            operation ->
                operation(operation)
                    .set(
                        "changes",
                        array(
                            plan.changes(operation),
                            change ->
                                Json.object()
                                    .put("field", change.field())
                                    .put("from", text(change.from()))
                                    .put("to", text(change.to()))))));
    json.set("left_alone", array(plan.leftAlone(), ReportJson::finding));
    return json.set("cautions", Json.array(plan.cautions()));
  }

  public ObjectNode result(SyncResult result) {
    ObjectNode json = plan(result.plan(), result.outcome().after());
    for (int i = 0; i < result.steps().size(); i++) {
      ((ObjectNode) json.path("operations").path(i)).put("state", result.steps().get(i).word());
    }
    return json.put("succeeded", result.outcome().succeeded())
        .put("message", result.outcome().message());
  }

  public static <T> ArrayNode array(List<T> items, Function<T, ObjectNode> toJson) {
    return Json.array().addAll(items.stream().map(toJson).toList());
  }

  public static ObjectNode host(HostReport host) {
    return Json.object()
        .put("name", host.name())
        .put("state", host.reachable() ? "reachable" : "unreachable")
        .put("error", host.error())
        .put("address", host.address())
        .put("engine", host.engine())
        .put("read_at", host.readAt().toString())
        .<ObjectNode>set("warnings", Json.array(host.warnings()))
        .set("nodes", array(host.nodes(), SwarmJson::node));
  }

  public static ObjectNode finding(Finding finding) {
    Consent consent = finding.liftedBy();
    return Json.object()
        .put("kind", finding.kind().word())
        .put("level", finding.level().word())
        .put("service", finding.service())
        .put("field", finding.field())
        .put("desired", text(finding.desired()))
        .put("actual", text(finding.actual()))
        .put("remedy", finding.remedy().word())
        .put("message", finding.message())
        .put("lifted_by", consent == null ? null : consent.word())
        .setAll(origin(finding.origin()));
  }

  private ObjectNode service(ServiceReport service) {
    ObjectNode json =
        Json.object()
            .put("name", service.name())
            .put("sync", service.sync().word())
            .put("health", service.health().word())
            .put("desired_image", service.desiredImage())
            .put("desired_replicas", service.desiredReplicas())
            .setAll(origin(service.origin()));
    json.set("containers", array(service.containers(), this::container));
    json.set("swarm", service.swarm() == null ? null : SwarmJson.service(service.swarm()));
    return plusFields(json, service.fields());
  }

  private ObjectNode container(ContainerReport container) {
    ObjectNode json =
        Json.object()
            .put("id", container.id())
            .put("name", container.name())
            .put("status", container.status())
            .put("image", container.image())
            .put("image_id", container.imageId())
            .put("sync", container.sync().word())
            .put("health", container.health().word())
            .set("owner", owner(container.owner()));
    return plusFields(json, container.fields());
  }

  private ObjectNode resource(ResourceReport resource) {
    ObjectNode json =
        Json.object()
            .put("type", resource.type().word())
            .put("name", resource.name())
            .put("sync", resource.sync().word())
            .set("owner", owner(resource.owner()));
    return plusFields(json, resource.fields());
  }

  private ObjectNode plusFields(ObjectNode json, List<FieldComparison> fields) {
    return withFields ? json.set("fields", array(fields, ReportJson::field)) : json;
  }

  private static ObjectNode field(FieldComparison field) {
    return Json.object()
        .put("field", field.field())
        .put("desired", text(field.desired()))
        .put("actual", text(field.actual()))
        .put("verdict", field.verdict().word())
        .put("remedy", field.remedy().word())
        .put("note", field.note())
        .setAll(origin(field.origin()));
  }

  private static ObjectNode operation(Operation operation) {
    return Json.object()
        .put("action", operation.action().word())
        .put("target", operation.target())
        .put("reason", operation.reason());
  }

  private static @Nullable ObjectNode owner(@Nullable Owner owner) {
    return owner == null
        ? null
        : Json.object()
            .put("name", owner.name())
            .put("evidence", owner.evidence())
            .put("foreign", owner.foreign());
  }

  private static ObjectNode origin(@Nullable Origin origin) {
    return Json.object()
        .put("file", origin == null ? null : origin.file().toString())
        .put("line", origin == null || origin.line() == 0 ? null : origin.line());
  }

  private static @Nullable String text(@Nullable Shown value) {
    return value == null ? null : value.text();
  }
}
