package dev.driftline.drift.secrets;

import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.swarm.NodeReport;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Masks what leaves Driftline about one stack. */
public record ReportMasking(Secrets secrets) {

  public StackReport stack(StackReport stack) {
    for (ServiceReport service : stack.services()) {
      service.containers().stream()
          .flatMap(container -> container.fields().stream())
          .filter(FieldComparison::differs)
          .forEach(field -> secrets.learnRotated(service.name(), field));
    }
    List<ResourceReport> resources =
        stack.resources().stream()
            .map(each -> each.with(each.sync(), fields(null, each.fields())))
            .toList();
    List<ServiceReport> services = stack.services().stream().map(this::service).toList();
    return new StackReport(
        stack.id(),
        stack.source(),
        stack.sync(),
        stack.health(),
        findings(stack.findings()),
        services,
        resources,
        stack.details().maskedBy(secrets::text));
  }

  public NodeReport node(NodeReport node) {
    Map<String, String> labels = new TreeMap<>(node.labels());
    labels.replaceAll(secrets::named);
    return node.withLabels(labels);
  }

  public Plan plan(Plan plan) {
    List<String> cautions = plan.cautions().stream().map(secrets::withNetworkNames).toList();
    return new Plan(
        stack(plan.before()),
        plan.options(),
        plan.basis(),
        plan.operations(),
        findings(plan.leftAlone()),
        cautions);
  }

  public SyncListener listener(SyncListener listener) {
    return new SyncListener() {
      @Override
      public void step(int step, StepState state, String detail) {
        listener.step(step, state, secrets.text(detail));
      }

      @Override
      public void output(int step, String line) {
        listener.output(step, secrets.text(line));
      }

      @Override
      public boolean confirmRevert(String question) {
        return listener.confirmRevert(secrets.text(question));
      }

      @Override
      public boolean cancelled() {
        return listener.cancelled();
      }
    };
  }

  private ServiceReport service(ServiceReport service) {
    String name = service.name();
    List<ContainerReport> containers =
        service.containers().stream()
            .map(each -> each.with(each.sync(), fields(name, each.fields())))
            .toList();
    return service
        .with(service.sync(), containers, fields(name, service.fields()))
        .inSwarm(service.swarm() == null ? null : service.swarm().reworded(secrets::text));
  }

  private List<FieldComparison> fields(@Nullable String service, List<FieldComparison> fields) {
    return fields.stream()
        .map(field -> {
          Secrets.Sides sides =
              secrets.field(service, field.field(), field.desired(), field.actual());
          return field
              .withValues(sides.desired(), sides.actual())
              .withNote(field.note() == null ? null : secrets.text(field.note()));
        })
        .toList();
  }

  public List<Finding> findings(List<Finding> findings) {
    return findings.stream().map(this::finding).toList();
  }

  private Finding finding(Finding finding) {
    Finding worded =
        finding.withMessage(
            finding.kind() == Kind.DNS
                ? secrets.withNetworkNames(finding.message())
                : secrets.text(finding.message()));
    String field = finding.field();
    if (field == null) {
      return worded;
    }
    Secrets.Sides sides =
        secrets.field(finding.service(), field, finding.desired(), finding.actual());
    return worded.onField(field, sides.desired(), sides.actual());
  }
}
