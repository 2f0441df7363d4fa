package dev.driftline.fleet;

import dev.driftline.base.Computer;
import dev.driftline.base.ShellText;
import dev.driftline.base.StackId;
import dev.driftline.base.process.Temporary;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Compose project whose files only a lab host has. */
public final class HostStack implements AutoCloseable {
  public final Lab lab = Lab.get();
  public final String name;
  public final String folder;
  private final String host;
  private final Path home;

  public HostStack(Path home, String host, String compose) {
    this.home = home;
    this.host = host;
    name = lab.project("t");
    folder = "/srv/host/" + name;
    write("compose.yaml", compose);
  }

  /** Where the test itself finds a file of the host. In the text, {@code @P} is the name. */
  public Path file(String file) {
    return lab.folder().resolve(host).resolve("files").resolve(name).resolve(file);
  }

  public HostStack write(String file, String text) {
    try {
      Files.createDirectories(file(file).getParent());
      Files.writeString(file(file), text.replace("@P", name));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a script on the host, in the stack's folder and with its name in {@code $P}. */
  public String there(String script) {
    return lab.sh(
        host,
        "ssh %s \"cd %s; set -e; P=%s PATH='$PATH'; \"%s"
            .formatted(host, folder, name, ShellText.word(script)));
  }

  public HostStack up() {
    there("docker-compose up -d --pull never");
    return this;
  }

  public StackId id() {
    return new StackId(name, host);
  }

  public Computer computer() {
    return lab.computer(home).with("DRIFTLINE_SETTLE_SECONDS", "0");
  }

  /** The stack is declared, on a host at this address. */
  public Fleet declared(String url) {
    return fleet(
        "hosts: {%s: '%s'}\nstacks: {@P: {hosts: [%1$s], host_path: /srv/host/@P}}\n"
            .formatted(host, url));
  }

  public Fleet fleet(String workspace) {
    return Fleets.live(Workspaces.read(workspace(workspace), computer()), computer());
  }

  public Path workspace(String text) {
    try {
      return Files.writeString(home.resolve("driftline.yaml"), text.replace("@P", name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public StackReport status(Fleet fleet) {
    return fleet.read(Scope.of(id())).stacks().getFirst();
  }

  public SyncOutcome apply(Fleet fleet, PlanOptions options) {
    return fleet.apply(fleet.plan(Scope.of(id()), options).getFirst(), SyncListener.SILENT);
  }

  @Override
  public void close() {
    lab.clean(host, name);
    Temporary.remove(file(""));
  }
}
