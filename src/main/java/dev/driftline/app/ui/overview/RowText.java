package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Words;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the Desired and Actual columns say of a row. */
record RowText(String desired, String actual) {
  private static final Pattern SEGMENT = Pattern.compile("[^ /]*/");

  static RowText of(Subject subject) {
    return switch (subject) {
      case Subject.OfHost(HostState host) -> ofHost(host);
      case Subject.OfStack(StackReport stack) -> ofStack(stack);
      case Subject.OfService(var _, ServiceReport service) -> ofService(service);
      case Subject.OfContainer(var _, var _, ContainerReport container) ->
          new RowText("", container.status());
      case Subject.OfResource(var _, ResourceReport resource) ->
          new RowText(
              resource.sync() == SyncState.UNMANAGED ? "" : resource.type().word(),
              resource.owner() == null ? "" : resource.type().word());
    };
  }

  /** Leaves out the registry and the namespace, unless that is where the two sides differ. */
  RowText shortened() {
    RowText names = new RowText(lastSegments(desired), lastSegments(actual));
    return names.desired.equals(names.actual) && !desired.equals(actual) ? this : names;
  }

  private static String lastSegments(String images) {
    return SEGMENT.matcher(images).replaceAll("");
  }

  private static RowText ofHost(HostState host) {
    if (host.report() == null) {
      return new RowText("", "");
    }
    long declared = host.stacks().stream().filter(stack -> stack.source() != null).count();
    long present =
        host.stacks().stream().filter(stack -> stack.sync() != SyncState.MISSING).count();
    return new RowText(
        counted(declared, "stack"),
        host.error().isPresent() ? "unreachable" : Words.count(present, "stack"));
  }

  private static RowText ofStack(StackReport stack) {
    long declared =
        stack.services().stream().filter(service -> service.sync() != SyncState.UNMANAGED).count();
    long present =
        stack.services().stream().filter(service -> !service.containers().isEmpty()).count();
    long orphans = stack.source() == null ? 0 : stack.services().size() - declared;
    return new RowText(
        counted(declared, "service"),
        orphans == 0
            ? counted(present, "service")
            : (present - orphans) + " + " + Words.count(orphans, "orphan"));
  }

  private static RowText ofService(ServiceReport service) {
    String running =
        service.containers().stream()
            .map(ContainerReport::image)
            .distinct()
            .collect(Collectors.joining(", "));
    return new RowText(
        times(Objects.requireNonNullElse(service.desiredImage(), ""), service.desiredReplicas()),
        times(running, service.containers().size()));
  }

  private static String counted(long number, String noun) {
    return number == 0 ? "" : Words.count(number, noun);
  }

  private static String times(String image, int replicas) {
    return replicas > 1 && !image.isEmpty() ? image + " ×" + replicas : image;
  }
}
