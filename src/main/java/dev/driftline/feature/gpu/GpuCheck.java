package dev.driftline.feature.gpu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.mode.api.Declared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The findings about one host's GPUs. None is drift: the comparison of fields decides that. */
public final class GpuCheck {
  /** How engines word a start that failed for want of a device. */
  private static final Pattern LACKING =
      Pattern.compile(
          "could not select device driver|unresolvable CDI devices|unknown device|adding custom device \"/dev/(dri|kfd|nvidia)|failed to discover GPU vendor");

  private final Gpus gpus;
  private final Map<Workload, List<Container>> containers;
  private final Map<Workload, Set<Integer>> heldByTasks;
  private final Map<String, Map<String, Workload>> pins = new HashMap<>();

  public GpuCheck(Gpus gpus) {
    this.gpus = gpus;
    Inventory inventory = gpus.host().inventory();
    this.containers =
        inventory.containers().stream()
            .filter(container -> !container.label(ComposeLabels.ONE_OFF).equalsIgnoreCase("true"))
            .collect(Collectors.groupingBy(container -> Workload.of(container, gpus.projects())));
    this.heldByTasks = SwarmGpus.held(inventory.swarm());
    for (Holding holding : gpus.holdings()) {
      pinned(holding.reservations())
          .forEach(id ->
              pins.computeIfAbsent(id, _ -> new LinkedHashMap<>())
                  .putIfAbsent(holding.workload().stack(), holding.workload()));
    }
  }

  public List<Finding> findings(Declared stack) {
    List<Finding> findings = new ArrayList<>();
    for (String service : stack.services()) {
      List<Reservation> declared = gpus.declared(stack, service);
      List<Container> own = containers.getOrDefault(stack.workload(service), List.of());
      Set<String> messages = new LinkedHashSet<>();
      if (stack.mode().schedulesTasks()) {
        messages.addAll(inSwarm(stack, service, declared));
      } else if (stack.mode().makesContainers() || !own.isEmpty()) {
        own.stream()
            .filter(container -> container.running() && stack.fallsShort(service))
            .forEach(container ->
                change(container.name(), meaning(declared), meaning(Reservation.of(container)))
                    .ifPresent(messages::add));
        messages.addAll(beyondHost(stack, service, declared));
        messages.addAll(shared(stack.workload(service), declared));
      }
      own.forEach(container -> failure(container).ifPresent(messages::add));
      messages.forEach(message -> findings.add(warning(stack, service, message)));
    }
    return findings;
  }

  /** What to know before a sync starts a service that does not yet hold what it declares. */
  public List<Finding> cautions(Declared stack) {
    List<Finding> cautions = new ArrayList<>();
    for (String service : stack.services()) {
      if (!stack.settled(service) && stack.mode().makesContainers()) {
        List<Reservation> declared = gpus.declared(stack, service);
        Stream.concat(
                beyondHost(stack, service, declared).stream(),
                shared(stack.workload(service), declared).stream())
            .forEach(message -> cautions.add(warning(stack, service, service + ": " + message)));
      }
    }
    return cautions;
  }

  private List<String> inSwarm(Declared stack, String service, List<Reservation> declared) {
    List<String> messages = new ArrayList<>();
    SwarmState swarm = gpus.host().inventory().swarm();
    int wanted = declared.stream().mapToInt(Reservation::count).sum();
    if (stack.fallsShort(service)) {
      heldByTasks
          .getOrDefault(stack.workload(service), Set.of())
          .forEach(
              held -> change("A task", counted(wanted), counted(held)).ifPresent(messages::add));
    }
    if (swarm.known()) {
      declared.forEach(reservation ->
          SwarmGpus.shortage(swarm, reservation, stack.replicas(service)).ifPresent(messages::add));
    }
    return messages;
  }

  private static Optional<String> change(String holder, String declared, String held) {
    if (declared.equals(held)) {
      return Optional.empty();
    }
    return Optional.of(
        held.isEmpty()
            ? holder + " has lost its reservation of " + declared + ", and runs without a GPU."
            : holder
                + " holds "
                + held
                + ", but the file reserves "
                + (declared.isEmpty() ? "none" : declared)
                + ".");
  }

  private List<String> beyondHost(Declared stack, String service, List<Reservation> declared) {
    List<String> messages = new ArrayList<>();
    GpuInventory stock = gpus.stock();
    String runtime = stack.project().service(service).path("runtime").asText();
    JsonNode runtimes = gpus.host().inventory().info().path("Runtimes");
    if (runtime.startsWith("nvidia") && !runtimes.isEmpty() && !runtimes.has(runtime)) {
      messages.add(
          "It needs the runtime "
              + runtime
              + ", which the host lacks. Install the NVIDIA Container Toolkit there.");
    }
    for (Reservation reservation : declared) {
      List<GpuInventory.Card> cards = stock.of(reservation.vendor());
      String has =
          "Going by "
              + stock.source()
              + ", it has "
              + Workload.some(
                  cards.stream().map(card -> Reservation.named(card.id())), cards.size())
              + ".";
      reservation.ids().stream()
          .filter(id -> stock.presence(reservation.vendor(), id) == GpuMap.Presence.ABSENT)
          .forEach(id ->
              messages.add(
                  "It reserves " + Reservation.named(id) + ", which the host lacks. " + has));
      if (reservation.ids().isEmpty() && !cards.isEmpty() && reservation.count() > cards.size()) {
        messages.add(
            "It asks for "
                + counted(reservation.count())
                + ", more than the host's "
                + cards.size()
                + ". "
                + has);
      }
    }
    return messages;
  }

  private List<String> shared(Workload workload, List<Reservation> declared) {
    List<String> messages = new ArrayList<>();
    for (String id : pinned(declared).toList()) {
      Map<String, Workload> all = pins.getOrDefault(id, Map.of());
      String others =
          Workload.some(
              all.values().stream()
                  .filter(other -> !other.stack().equals(workload.stack()))
                  .map(Workload::toString),
              all.size() - (all.containsKey(workload.stack()) ? 1 : 0));
      if (!others.isEmpty()) {
        messages.add(
            Reservation.named(id)
                + " is also pinned by "
                + others
                + ". They share its memory; if that is meant, all is well.");
      }
    }
    return messages;
  }

  private Optional<String> failure(Container container) {
    if (!container.running()
        && LACKING.matcher(Json.text(container.state().path("Error"))).find()) {
      return Optional.of(
          container.name()
              + " cannot start: the host lacks a GPU, or the driver for one, that it reserves.");
    }
    return gpus.check(container)
        .filter(check -> check.use() == GpuMap.Use.FAILING)
        .map(check -> container.name() + " reserves a GPU, but " + check.summary());
  }

  private Stream<String> pinned(List<Reservation> reservations) {
    return reservations.stream()
        .flatMap(each ->
            each.ids().stream()
                .filter(each::pins)
                .map(id -> gpus.stock().canonical(each.vendor(), id)));
  }

  private static String meaning(List<Reservation> reservations) {
    return reservations.stream()
        .flatMap(Reservation::meaning)
        .sorted()
        .distinct()
        .collect(Collectors.joining(", "));
  }

  private static String counted(int count) {
    return count == 0 ? "" : count + (count == 1 ? " GPU" : " GPUs");
  }

  private static Finding warning(Declared stack, String service, String message) {
    return Finding.warning(Kind.GPU, message).forService(service).at(stack.origin(service, "gpus"));
  }
}
