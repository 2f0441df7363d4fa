package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.Container;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inspect output as sorted lines, without what differs from one deployment to the next. */
final class Inspection {
  private static final Pattern VARIES =
      Pattern.compile(
          "/(Id|ExecIDs|Created|CreatedAt|State|GraphDriver|Containers|Status|\\w+Path)[/=].*"
              + "|/NetworkSettings/(?!Networks/[^/]+/(Aliases|IPAMConfig|Links|DriverOpts|GwPriority)).*"
              + "|.*/Labels/(com\\.docker\\.compose\\.version|dev\\.driftline\\.).*",
          Pattern.DOTALL);

  /** The order of these comes from a Go map. */
  private static final Pattern UNORDERED =
      Pattern.compile(".*/(Env|Binds|Mounts|Ulimits|ExtraHosts|Links)");

  private Inspection() {}

  static List<String> of(ComparisonFixture fixture, DesiredStack stack) {
    List<String> lines = new ArrayList<>(of(fixture.siblings().of("a").getFirst()));
    for (DesiredResource network : stack.networks()) {
      ObjectNode inspected =
          (ObjectNode) fixture.engine.get(ApiPath.of("/networks/{}", network.name()));
      if (!network.request().has("IPAM")) {
        inspected.remove("IPAM");
      }
      lines.addAll(resource(network, inspected));
    }
    for (DesiredResource volume : stack.volumes()) {
      lines.addAll(resource(volume, fixture.engine.get(ApiPath.of("/volumes/{}", volume.name()))));
    }
    return lines;
  }

  static List<String> of(Container container) {
    return lines(container.json())
        .map(line -> line.replaceAll("[0-9a-f]{64}|\\b[0-9a-f]{12}\\b", "ID"))
        .sorted()
        .toList();
  }

  /** Its hash stays in: Compose would re-create it for another. */
  private static List<String> resource(DesiredResource resource, JsonNode inspected) {
    return lines(inspected)
        .filter(line -> !(resource.key().equals("six") && line.matches("/IPAM/Config.*=10\\..*")))
        .map(line -> resource.key() + line)
        .toList();
  }

  private static Stream<String> lines(JsonNode inspected) {
    return flatten("", inspected).filter(line -> !VARIES.matcher(line).matches());
  }

  /** The engine treats null and an empty list or object alike. */
  private static Stream<String> flatten(String path, JsonNode node) {
    if (node.isObject()) {
      boolean set = path.matches(".*/(ExposedPorts|Volumes)");
      return node.propertyStream()
          .flatMap(e ->
              set
                  ? Stream.of(path + "=" + e.getKey())
                  : flatten(path + "/" + e.getKey(), e.getValue()));
    }
    if (node.isArray() && UNORDERED.matcher(path).matches()) {
      return node.valueStream().map(item -> path + "=" + flatten("", item).toList());
    }
    if (node.isArray()) {
      return IntStream.range(0, node.size())
          .boxed()
          .flatMap(i -> flatten(path + "/" + i, node.get(i)));
    }
    return node.isNull() ? Stream.of() : Stream.of(path + "=" + node.asText());
  }
}
