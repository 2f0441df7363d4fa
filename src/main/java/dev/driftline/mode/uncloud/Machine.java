package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One of a cluster's machines, as far as its Docker engine shows it. */
public final class Machine {
  static final String NETWORK = "uncloud";
  static final String ID_VARIABLE = "UNCLOUD_MACHINE_ID";
  static final String SERVICE_LABEL = "uncloud.service.name";

  private final String host;
  private final Inventory inventory;
  private final Map<String, List<Container>> services;
  private final Optional<String> id;

  public Machine(String host, Inventory inventory) {
    this.host = host;
    this.inventory = inventory;
    this.services =
        inventory.containers().stream()
            .filter(container ->
                !serviceOf(container).isEmpty() && !container.hasLabel("uncloud.service.hook"))
            .collect(Collectors.groupingBy(Machine::serviceOf, TreeMap::new, Collectors.toList()));
    this.id =
        services.values().stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparing(Container::created).reversed())
            .flatMap(container -> Json.strings(container.config().path("Env")).stream())
            .filter(entry -> entry.startsWith(ID_VARIABLE + "="))
            .map(entry -> entry.substring(ID_VARIABLE.length() + 1))
            .findFirst();
  }

  /** Empty for a container that Uncloud did not create. */
  public static String serviceOf(Container container) {
    return container.hasLabel("uncloud.managed") ? container.label(SERVICE_LABEL) : "";
  }

  public static String serviceIdOf(Container container) {
    return container.label("uncloud.service.id");
  }

  public String host() {
    return host;
  }

  Inventory inventory() {
    return inventory;
  }

  /** By service, without pre-deploy hooks. */
  public Map<String, List<Container>> services() {
    return services;
  }

  public List<Container> containers(String service) {
    return services.getOrDefault(service, List.of());
  }

  /** Only its containers tell. */
  public Optional<String> id() {
    return id;
  }

  /**
   * The name that Uncloud gives a machine unless told otherwise. Docker does not know the real one.
   */
  public String defaultName() {
    String label =
        Json.text(inventory.info().path("Name")).replaceFirst("\\..*", "").toLowerCase(Locale.ROOT);
    return label.replaceAll("[^a-z0-9_-]", "-").replaceAll("^-+|-+$", "");
  }

  boolean isCalled(String nameOrId) {
    return nameOrId.equals(host)
        || nameOrId.equals(defaultName())
        || id.filter(nameOrId::equals).isPresent();
  }

  /** The first address of its subnet; empty when it has not joined a cluster. */
  public Optional<String> address() {
    return inventory
        .network(NETWORK)
        .map(network -> network.json().at("/IPAM/Config/0/Subnet").asText())
        .filter(subnet -> subnet.matches("(\\d{1,3}\\.){3}\\d{1,3}/\\d+"))
        .map(subnet -> {
          int last = subnet.lastIndexOf('.') + 1;
          return subnet.substring(0, last)
              + (Integer.parseInt(subnet.substring(last, subnet.indexOf('/'))) + 1);
        });
  }

  /**
   * Empty unless Uncloud's resolver gives it out: it must run, and be healthy if it has a check.
   */
  public static Optional<String> published(Container container) {
    boolean healthy =
        container.status().equals("running") && container.healthStatus().matches("|healthy");
    return Optional.of(Json.text(container.endpoints().path(NETWORK).path("IPAddress")))
        .filter(address -> healthy && !address.isEmpty());
  }
}
