package dev.driftline.app.ui.matrix;

import dev.driftline.base.ImageReference;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a service runs differently on two hosts. The values are masked.
 *
 * @param intended whether each side is as its own files say
 */
record HostDifference(String service, String field, String left, String right, boolean intended) {
  private static final String ABSENT = "not set";

  static List<HostDifference> between(StackReport left, StackReport right) {
    Map<String, ServiceReport> ones = running(left);
    Map<String, ServiceReport> others = running(right);
    List<HostDifference> found = new ArrayList<>();
    for (String name : union(ones, others)) {
      ServiceReport one = ones.get(name);
      ServiceReport other = others.get(name);
      if (size(one) != size(other)) {
        found.add(
            new HostDifference(
                name,
                "containers",
                "" + size(one),
                "" + size(other),
                asDeclared(left, name) && asDeclared(right, name)));
      }
      if (one != null && other != null) {
        images(one, other).ifPresent(found::add);
        Map<String, FieldComparison> these = fields(one);
        Map<String, FieldComparison> those = fields(other);
        union(these, those)
            .forEach(field ->
                field(name, field, these.get(field), those.get(field)).ifPresent(found::add));
      }
    }
    return found;
  }

  private static Optional<HostDifference> images(ServiceReport one, ServiceReport other) {
    ContainerReport left = one.containers().getFirst();
    ContainerReport right = other.containers().getFirst();
    if (!ImageReference.same(left.image(), right.image())) {
      boolean intended =
          Stream.of(one, other)
              .allMatch(service ->
                  service.fields().stream()
                      .anyMatch(field -> field.field().equals("image") && !field.differs()));
      return Optional.of(
          new HostDifference(one.name(), "image", left.image(), right.image(), intended));
    }
    return left.imageId().equals(right.imageId())
        ? Optional.empty()
        : Optional.of(
            new HostDifference(one.name(), "image ID", left.imageId(), right.imageId(), false));
  }

  /** What is secret on either host is masked on both. */
  private static Optional<HostDifference> field(
      String service, String name, @Nullable FieldComparison one, @Nullable FieldComparison other) {
    List<FieldComparison> both = Stream.of(one, other).filter(Objects::nonNull).toList();
    Optional<Shown> left = Optional.ofNullable(one).map(FieldComparison::actual);
    Optional<Shown> right = Optional.ofNullable(other).map(FieldComparison::actual);
    if (left.map(Shown::reveal).equals(right.map(Shown::reveal))
        || both.stream()
            .anyMatch(field -> field.verdict() == FieldComparison.Verdict.NOT_COMPARED)) {
      return Optional.empty();
    }
    boolean secret = Stream.concat(left.stream(), right.stream()).anyMatch(Shown::isMasked);
    Function<Shown, String> text = value -> secret && !value.isMasked() ? Shown.MASK : value.text();
    return Optional.of(
        new HostDifference(
            service,
            name,
            left.map(text).orElse(ABSENT),
            right.map(text).orElse(ABSENT),
            both.stream().noneMatch(FieldComparison::differs)));
  }

  private static boolean asDeclared(StackReport stack, String name) {
    return stack.source() != null
        && stack.services().stream()
            .filter(service -> service.name().equals(name))
            .allMatch(service -> service.containers().size() == service.desiredReplicas());
  }

  private static int size(@Nullable ServiceReport service) {
    return service == null ? 0 : service.containers().size();
  }

  private static Map<String, ServiceReport> running(StackReport stack) {
    return stack.services().stream()
        .filter(service -> !service.containers().isEmpty())
        .collect(Collectors.toMap(ServiceReport::name, service -> service, (first, _) -> first));
  }

  private static Map<String, FieldComparison> fields(ServiceReport service) {
    return service.fields().stream()
        .filter(field -> !field.field().equals("image"))
        .collect(Collectors.toMap(FieldComparison::field, field -> field, (first, _) -> first));
  }

  private static Set<String> union(Map<String, ?> one, Map<String, ?> other) {
    Set<String> keys = new TreeSet<>(one.keySet());
    keys.addAll(other.keySet());
    return keys;
  }
}
