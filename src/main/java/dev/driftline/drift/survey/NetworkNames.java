package dev.driftline.drift.survey;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names on one network.
 *
 * @param driver such as {@code bridge} or {@code overlay}; {@link #UNCLOUD} for a cluster's
 *     internal names
 * @param hosts several for a network that spans them
 * @param note why the list may be incomplete
 * @param clients the running containers on it, from which a name can be probed
 */
public record NetworkNames(
    String name,
    String driver,
    List<String> hosts,
    @Nullable String note,
    List<NameRow> names,
    List<Client> clients) {
  public static final String UNCLOUD = "uncloud";

  /** A running container. */
  public record Client(String host, String container) {
    @Override
    public String toString() {
      return container + " on " + host;
    }
  }

  public NetworkNames withNames(List<NameRow> chosen) {
    return new NetworkNames(name, driver, hosts, note, chosen, clients);
  }
}
