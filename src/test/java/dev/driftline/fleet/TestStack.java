package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** One stack in a folder of its own, on a lab host, declared in a real workspace file. */
public final class TestStack implements AutoCloseable {
  private static final AtomicInteger PORTS = new AtomicInteger(21000);

  public final Lab lab = Lab.get();
  public final String name = lab.project("t");
  public final Path home;
  public final Path folder;
  private final List<String> keys = new ArrayList<>();
  private String moreWorkspace = "";
  private int settleSeconds = 1;

  public TestStack(Path home, String compose) {
    this.home = home;
    this.folder = home.resolve(name);
    write("compose.yaml", compose);
  }

  /** A port that no other test publishes. */
  public static int port() {
    return PORTS.incrementAndGet();
  }

  /** In the text, {@code @P} stands for the stack's name. */
  public TestStack write(String file, String text) {
    try {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.writeString(folder.resolve(file), text.replace("@P", name));
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestStack edit(String old, String replacement) {
    try {
      String text = Files.readString(folder.resolve("compose.yaml"));
      assertThat(text).contains(old.replace("@P", name));
      return write("compose.yaml", text.replace(old.replace("@P", name), replacement));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds a key to the stack in the workspace, such as {@code jobs: [a]}. */
  public TestStack with(String key) {
    keys.add(key);
    return this;
  }

  /** Adds lines to the end of the workspace file, where its stacks are. */
  public TestStack alsoInWorkspace(String lines) {
    moreWorkspace += lines.replace("@P", name) + "\n";
    return this;
  }

  public TestStack settlingFor(int seconds) {
    settleSeconds = seconds;
    return this;
  }

  /** For a sync that must fail, as a busy engine can take a second to learn of an exit. */
  public TestStack settlingLonger() {
    return settlingFor(3);
  }

  /** Deploys with real Compose. */
  public TestStack up() {
    sh("docker-compose up -d --pull never");
    return this;
  }

  /** Runs a script in the stack's folder, with its name in {@code $P}. */
  public String sh(String script) {
    return lab.sh("h1", folder, "P=" + name + "\n" + script);
  }

  public String inspect(String container, String template) {
    return sh("docker inspect -f '" + template + "' $P-" + container);
  }

  /** The names of its containers, running or not, without the project's. */
  public List<String> containers() {
    return sh("docker ps -a -f label=com.docker.compose.project=$P --format '{{.Names}}' | sed s/$P-// | sort")
        .lines()
        .toList();
  }

  public Computer computer() {
    Map<String, String> environment = new HashMap<>(lab.computer(home).environment());
    environment.put("DRIFTLINE_SETTLE_SECONDS", Integer.toString(settleSeconds));
    return new Computer(environment, home, home);
  }

  public Path workspaceFile() {
    write("../driftline.yaml", workspace(lab.url("h1")));
    return home.resolve("driftline.yaml");
  }

  public Fleet fleet() {
    return Fleets.live(Workspaces.read(workspaceFile(), computer()), computer());
  }

  /**
   * The same workspace at another computer, with a state folder of its own, through this address.
   */
  public Fleet fleetAt(Computer computer, String url) {
    return Fleets.live(Workspaces.read(workspaceFileAt(url), computer), computer);
  }

  public Path workspaceFileAt(String url) {
    String file = "../" + name + "-" + Integer.toHexString(url.hashCode()) + ".yaml";
    write(file, workspace(url));
    return folder.resolve(file).normalize();
  }

  /** It has no Compose, whose hash costs a process for each container. */
  public Computer computerOf(String user) {
    return computer()
        .with("DRIFTLINE_HOME", home.resolve(name + "-" + user).toString())
        .with("DRIFTLINE_USER", user)
        .with("DRIFTLINE_DESK", user + "-laptop")
        .with("PATH", home.toString());
  }

  private String workspace(String url) {
    String extra = keys.stream().map(key -> ", " + key).collect(Collectors.joining());
    return "version: 1\nhosts: {h1: '%s'}\nstacks:\n  @P: {path: @P, hosts: [h1]%s}\n%s"
        .formatted(url, extra, moreWorkspace);
  }

  public Scope scope() {
    return Scope.of(new StackId(name, "h1"));
  }

  public StackReport status() {
    try (Fleet fleet = fleet()) {
      return fleet.read(scope()).stacks().getFirst();
    }
  }

  public Plan plan(PlanOptions options) {
    try (Fleet fleet = fleet()) {
      return fleet.plan(scope(), options).getFirst();
    }
  }

  /** The plan's operations, as in {@code recreate a-1}. */
  public List<String> steps(PlanOptions options) {
    return plan(options).operations().stream()
        .map(operation ->
            operation.action().word()
                + " "
                + operation.target().replace(name + "-", "").replace(name + "_", ""))
        .toList();
  }

  public SyncOutcome sync() {
    return sync(PlanOptions.SYNC, new RecordingListener());
  }

  public SyncOutcome sync(PlanOptions options, SyncListener listener) {
    return syncThrough(fleet(), options, listener);
  }

  /** Closes the fleet. */
  public SyncOutcome syncThrough(Fleet fleet, PlanOptions options, SyncListener listener) {
    try (fleet) {
      return fleet.apply(fleet.plan(scope(), options).getFirst(), listener);
    }
  }

  public void assertSyncs() {
    assertSyncs(PlanOptions.SYNC);
  }

  public void assertSyncs(PlanOptions options) {
    SyncOutcome outcome = sync(options, new RecordingListener());
    assertThat(outcome.succeeded())
        .as("%s %s", outcome.message(), outcome.after().findings())
        .isTrue();
  }

  @Override
  public void close() {
    lab.clean("h1", name);
  }
}
