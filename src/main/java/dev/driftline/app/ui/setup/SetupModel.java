package dev.driftline.app.ui.setup;

import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.fleet.Fleet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The workspace that the setup pages edit. Methods that touch files block. */
record SetupModel(FleetViewModel fleet, Computer computer) {

  /** The hosts of the open workspace file; none in the demo or without a file. */
  Map<String, HostAddress> hosts() {
    Fleet open = fleet.fleet().getValue();
    return open == null || file().isEmpty() ? Map.of() : open.workspace().hosts();
  }

  boolean discovers(String host) {
    Fleet open = fleet.fleet().getValue();
    return open != null && open.workspace().discovers(host);
  }

  List<Receiver> receivers() {
    Fleet open = fleet.fleet().getValue();
    return open == null ? List.of() : open.workspace().receivers();
  }

  Optional<Path> file() {
    return fleet.editableFile();
  }

  /** Call it on the window's thread, and the result off it: that may create the first workspace. */
  Supplier<WorkspaceSetup> setup() {
    Optional<Path> file = file();
    return () ->
        file.map(existing -> new WorkspaceSetup(existing, computer))
            .orElseGet(() -> WorkspaceSetup.fresh(computer));
  }

  /** Brings an edited workspace into the window. */
  void show(WorkspaceSetup edited) {
    if (file().filter(edited.file()::equals).isPresent()) {
      fleet.refresh();
    } else {
      fleet.switchTo(FleetOpener.workspace(computer, edited.file()));
    }
  }

  /** What the operator typed, as an address. A bare name is an ssh host. */
  HostAddress address(String typed, String certificates) {
    String text = typed.strip();
    if (text.isEmpty()) {
      throw new DriftlineException("Give the host's address, such as deploy@edge.example.com.");
    }
    if (text.startsWith("context ")) {
      return new HostAddress.Context(text.substring("context ".length()).strip());
    }
    String url = text.contains("://") ? text : (text.startsWith("/") ? "unix://" : "ssh://") + text;
    boolean secure = url.startsWith("tcp://") && !certificates.isBlank();
    return new HostAddress.Url(
        url, secure ? computer.resolve(computer.workingDirectory(), certificates.strip()) : null);
  }

  /** The name as typed, or else one made from the address, which must not be taken. */
  static String newName(String typed, String address, Set<String> taken) {
    String last =
        address
            .strip()
            .replaceFirst("(\\.git)?[/\\\\]*$", "")
            .replaceFirst(":\\d+$", "")
            .replaceFirst("^.*[/\\\\@: ]", "");
    String name =
        typed.isBlank()
            ? (last.endsWith(".sock") ? "local" : last.replaceFirst("\\.\\D.*", ""))
            : typed.strip();
    if (name.isEmpty() || taken.contains(name)) {
      throw new DriftlineException(
          name.isEmpty() ? "Give it a name." : "The name " + name + " is taken. Choose another.");
    }
    return name;
  }
}
