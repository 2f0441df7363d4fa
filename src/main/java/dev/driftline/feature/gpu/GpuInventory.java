package dev.driftline.feature.gpu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.feature.gpu.Reservation.Vendor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The GPUs that a host is known to have.
 *
 * @param source who says so; null when nobody does
 * @param otherNames more names for the same cards, where it is not known which is which
 */
record GpuInventory(@Nullable String source, List<Card> cards, Set<String> otherNames) {
  /** {@code id} is its index where that is known. The others may be empty. */
  record Card(Vendor vendor, String id, String uuid, String model) {
    /** A swarm may advertise just the start of a UUID. */
    boolean isCalled(String name) {
      return id.equals(name)
          || (isUuid(name) && isUuid(uuid) && (uuid.startsWith(name) || name.startsWith(uuid)));
    }
  }

  static GpuInventory of(JsonNode info) {
    Map<Vendor, List<String>> discovered = new TreeMap<>();
    info.path("DiscoveredDevices")
        .forEach(device ->
            Reservation.cdi(device.path("ID").asText())
                .ifPresent(named ->
                    discovered
                        .computeIfAbsent(named.vendor(), _ -> new ArrayList<>())
                        .addAll(named.ids())));
    List<Card> cards = new ArrayList<>();
    Set<String> otherNames = new HashSet<>();
    discovered.forEach((vendor, ids) -> {
      boolean indexed = ids.stream().anyMatch(GpuInventory::isIndex);
      for (String id : ids) {
        if (indexed && !isIndex(id)) {
          otherNames.add(id);
        } else {
          cards.add(new Card(vendor, id, isUuid(id) ? id : "", ""));
        }
      }
    });
    return cards.isEmpty()
        ? advertised(info.path("GenericResources"))
        : new GpuInventory("the engine's CDI devices", cards, otherNames);
  }

  /** From the generic resources of an engine or a swarm node. */
  static GpuInventory advertised(JsonNode resources) {
    List<Card> cards = new ArrayList<>();
    for (JsonNode resource : resources) {
      JsonNode spec =
          resource.has("NamedResourceSpec")
              ? resource.path("NamedResourceSpec")
              : resource.path("DiscreteResourceSpec");
      String kind = spec.path("Kind").asText();
      String value = spec.path("Value").asText();
      if (Reservation.isGpu(kind) && spec.path("Value").isTextual()) {
        cards.add(new Card(Vendor.of(kind), value, value, ""));
      } else if (Reservation.isGpu(kind)) {
        Stream.iterate(0, index -> index + 1)
            .limit(Math.clamp(spec.path("Value").asLong(), 0, Gpus.MOST_ROWS))
            .forEach(index -> cards.add(new Card(Vendor.of(kind), index.toString(), "", "")));
      }
    }
    return new GpuInventory(
        cards.isEmpty() ? null : "the engine's generic resources", cards, Set.of());
  }

  /** With NVIDIA's cards as its own tool lists them. */
  GpuInventory checked(List<Card> seen) {
    return new GpuInventory(
        "nvidia-smi",
        Stream.concat(seen.stream(), cards.stream().filter(card -> card.vendor() != Vendor.NVIDIA))
            .toList(),
        otherNames);
  }

  List<Card> of(Vendor vendor) {
    return cards.stream().filter(card -> card.vendor() == vendor).toList();
  }

  /** One name for a card, as far as its names can be matched. */
  String canonical(Vendor vendor, String id) {
    return vendor.spell(card(vendor, id).map(Card::id).orElse(id));
  }

  GpuMap.Presence presence(Vendor vendor, String id) {
    List<Card> known = of(vendor);
    if (card(vendor, id).isPresent()
        || otherNames.stream().anyMatch(name -> new Card(vendor, name, name, "").isCalled(id))) {
      return GpuMap.Presence.PRESENT;
    }
    if (isIndex(id) && !known.isEmpty()) {
      boolean unnumbered = known.stream().noneMatch(card -> isIndex(card.id()));
      return unnumbered && Integer.parseInt(id) < known.size()
          ? GpuMap.Presence.PRESENT
          : GpuMap.Presence.ABSENT;
    }
    boolean uuidsKnown =
        Stream.concat(known.stream().map(Card::uuid), otherNames.stream())
            .anyMatch(GpuInventory::isUuid);
    return isUuid(id) && uuidsKnown ? GpuMap.Presence.ABSENT : GpuMap.Presence.UNKNOWN;
  }

  private Optional<Card> card(Vendor vendor, String id) {
    return cards.stream().filter(card -> card.vendor() == vendor && card.isCalled(id)).findFirst();
  }

  private static boolean isIndex(String id) {
    return id.matches("\\d{1,4}");
  }

  private static boolean isUuid(String id) {
    return id.startsWith("GPU-");
  }
}
