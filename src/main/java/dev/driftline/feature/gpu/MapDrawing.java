package dev.driftline.feature.gpu;

import dev.driftline.drift.check.Workload;
import dev.driftline.drift.survey.GpuMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays reservations out on a host's devices. */
final class MapDrawing {
  private record Row(
      String description,
      GpuMap.Presence presence,
      Set<String> pinnedBy,
      Set<String> declared,
      Set<GpuMap.Holder> holders) {
    Row(String description, GpuMap.Presence presence) {
      this(description, presence, new HashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
    }
  }

  private final GpuInventory stock;
  private final Map<String, Row> rows = new LinkedHashMap<>();

  MapDrawing(GpuInventory stock) {
    this.stock = stock;
    for (GpuInventory.Card card : stock.cards()) {
      String description =
          (card.model() + " " + (card.uuid().equals(card.id()) ? "" : card.uuid())).strip();
      rows.put(card.vendor().spell(card.id()), new Row(description, GpuMap.Presence.PRESENT));
    }
  }

  void declare(Reservation reservation, Workload workload) {
    place(reservation, workload).forEach(row -> row.declared().add(workload.toString()));
  }

  /** For a service whose host the cluster chooses. */
  void declareAnywhere(Reservation reservation, Workload workload) {
    rows.computeIfAbsent(
            GpuMap.ANYWHERE,
            _ -> new Row("wherever the cluster places it", GpuMap.Presence.UNKNOWN))
        .declared()
        .add(workload + " (" + reservation.meaning().collect(Collectors.joining(", ")) + ")");
  }

  void hold(Holding holding, @Nullable NvidiaSmi result) {
    for (Reservation reservation : holding.reservations()) {
      NvidiaSmi check = reservation.vendor() == Reservation.Vendor.NVIDIA ? result : null;
      GpuMap.Holder holder =
          new GpuMap.Holder(
              holding.container(),
              holding.workload().toString(),
              reservation.how(),
              check == null ? GpuMap.Use.RESERVED : check.use(),
              check == null ? null : check.summary());
      place(reservation, holding.workload()).forEach(row -> row.holders().add(holder));
    }
  }

  GpuMap finish(String host) {
    List<GpuMap.Device> devices = new ArrayList<>();
    rows.forEach((id, row) ->
        devices.add(
            new GpuMap.Device(
                id,
                row.description(),
                row.presence(),
                row.pinnedBy().size() > 1,
                List.copyOf(row.declared()),
                List.copyOf(row.holders()))));
    devices.sort(
        Comparator.comparing((GpuMap.Device device) -> !Character.isDigit(device.id().charAt(0)))
            .thenComparingInt(
                device -> Character.isDigit(device.id().charAt(0)) ? device.id().length() : 0)
            .thenComparing(GpuMap.Device::id));
    return new GpuMap(host, stock.source(), devices);
  }

  private List<Row> place(Reservation reservation, Workload workload) {
    Reservation.Vendor vendor = reservation.vendor();
    List<String> ids = ids(reservation);
    if (ids.isEmpty()) {
      String id =
          vendor.spell(
              reservation.count() == Reservation.ALL ? "all" : "any " + reservation.count());
      return List.of(rows.computeIfAbsent(id, _ -> new Row("", GpuMap.Presence.UNKNOWN)));
    }
    List<Row> placed = new ArrayList<>();
    for (String id : ids) {
      placed.add(
          rows.computeIfAbsent(
              stock.canonical(vendor, id), _ -> new Row("", stock.presence(vendor, id))));
      if (reservation.pins(id)) {
        placed.getLast().pinnedBy().add(workload.stack());
      }
    }
    return placed;
  }

  /** For a count, the engine takes the first ones, whoever else has them. */
  private List<String> ids(Reservation reservation) {
    if (reservation.count() == Reservation.ALL) {
      return stock.of(reservation.vendor()).stream().map(GpuInventory.Card::id).toList();
    }
    return !reservation.ids().isEmpty()
            || reservation.generic()
            || reservation.count() > Gpus.MOST_ROWS
        ? reservation.ids()
        : IntStream.range(0, reservation.count()).mapToObj(Integer::toString).toList();
  }
}
