package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.driftline.desired.compose.syntax.MountSpec;
import dev.driftline.desired.compose.syntax.PortMapping;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.compose.syntax.SyntaxException;
import dev.driftline.desired.compose.tree.Budget;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.compose.tree.Trace;
import dev.driftline.desired.compose.tree.Where;
import java.util.ArrayList;
import java.util.List;

/** The long forms of ports, mounts and devices that are written with colons. */
final class ShortMappings {
  private static final int VALUES_OF_A_PORT = 6;

  private ShortMappings() {}

  static Node ports(Node list, Where where, Budget budget) {
    List<Node> ports = new ArrayList<>();
    for (Node item : list.items()) {
      if (!(item instanceof Scalar)) {
        ports.add(item);
        continue;
      }
      Trace part = item.trace().part();
      for (PortMapping port : parsePorts(item, where)) {
        budget.spend(VALUES_OF_A_PORT + item.trace().uses().size(), 0, part.origin());
        Mapping fields =
            Mapping.empty(item.trace())
                .with("target", new Scalar(IntNode.valueOf(port.target()), part));
        put(fields, "mode", "ingress");
        put(fields, "host_ip", port.hostIp());
        put(fields, "published", port.published());
        put(fields, "protocol", port.protocol());
        ports.add(fields);
      }
    }
    return new Sequence(ports, list.trace());
  }

  static Node mount(Node text) {
    MountSpec spec = MountSpec.parse(text.text());
    Trace part = text.trace().part();
    Mapping mount = Mapping.empty(text.trace());
    put(mount, "type", spec.isBind() ? "bind" : "volume");
    put(mount, "source", spec.source());
    put(mount, "target", spec.target().isEmpty() ? "" : PosixPaths.clean(spec.target()));
    if (spec.lastOf("ro", "rw").equals("ro")) {
      mount.with("read_only", Scalar.of(true, part));
    }
    Mapping bind = Mapping.empty(part);
    put(bind, "selinux", spec.lastOf("z", "Z"));
    put(
        bind,
        "propagation",
        spec.lastOf("private", "rprivate", "shared", "rshared", "slave", "rslave"));
    if (spec.isBind() || !bind.entries().isEmpty()) {
      mount.with("bind", bind);
    }
    if (spec.options().contains("nocopy")) {
      mount.with("volume", Mapping.empty(part).with("nocopy", Scalar.of(true, part)));
    } else if (!spec.isBind() && text.text().length() > 2) {
      mount.with("volume", Mapping.empty(part));
    }
    return mount;
  }

  static Node device(Node text, Where where) {
    String[] parts = text.text().split(":", -1);
    if (parts.length > 3) {
      throw where.fault(text, "has too many colons; the form is SOURCE[:TARGET[:PERMISSIONS]]");
    }
    Trace part = text.trace().part();
    return Mapping.empty(text.trace())
        .with("source", Scalar.of(parts[0], part))
        .with(
            "target",
            Scalar.of(parts.length > 1 && !parts[1].isEmpty() ? parts[1] : parts[0], part))
        .with("permissions", Scalar.of(parts.length > 2 ? parts[2] : "rwm", part));
  }

  private static List<PortMapping> parsePorts(Node item, Where where) {
    try {
      return PortMapping.parse(item.text());
    } catch (SyntaxException e) {
      throw where.fault(item, e.getMessage());
    }
  }

  private static void put(Mapping mapping, String key, String text) {
    if (!text.isEmpty()) {
      mapping.with(key, Scalar.of(text, mapping.trace().part()));
    }
  }
}
