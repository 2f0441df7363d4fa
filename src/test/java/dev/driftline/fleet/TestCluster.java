package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.EveryCommand;
import dev.driftline.base.Computer;
import dev.driftline.base.process.Programs;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Two lab hosts dressed as Uncloud machines, with a script in the place of {@code uc}. */
final class TestCluster implements AutoCloseable {
  /** {@code service MACHINE NAME MODE [OPTION…]} makes a container as Uncloud does. */
  private static final String SHELL =
      """
      on() { DOCKER_HOST=unix://%s/h$1/docker.sock "${@:2}"; }
      id() { printf %%032d $1; }
      service() {
        local name=$P-$2-$(head -c2 /dev/urandom | od -An -tx1 | tr -d ' ')
        on $1 docker run -d --name $name --hostname $name --network uncloud --restart unless-stopped --log-driver local \\
          --dns 10.210.$1.1 --dns-search internal. --dns-option ndots:1 -e UNCLOUD_MACHINE_ID=$(id $1) \\
          -l uncloud.managed -l uncloud.service.id=$(id 9) -l uncloud.service.name=$2 -l uncloud.service.mode=$3 "${@:4}" lab/app:1
      }
      of() { on $1 docker ps -a -f label=uncloud.service.name=$2 --format '{{.Names}}'; }
      address() { on $1 docker inspect -f '{{.NetworkSettings.Networks.uncloud.IPAddress}}' $(of $1 $2); }
      """;

  final TestStack stack;
  private final Path tools;

  TestCluster(Path home, String compose) {
    stack = new TestStack(home, compose);
    tools = home.resolve("tools");
    sh("for n in 1 2; do on $n docker network create --subnet 10.210.$n.0/24 uncloud; done");
  }

  static String id(int machine) {
    return "%032d".formatted(machine);
  }

  String sh(String script) {
    return stack.sh(SHELL.formatted(stack.lab.folder()) + script);
  }

  /** It lists one machine, and runs the script for a deploy. */
  void installUc(int listedMachine, String deploy) {
    stack.write(
        "../uc.bash",
        "P=@P\n"
            + SHELL.formatted(stack.lab.folder())
            + "[ $1 = deploy ] || { echo \"[{\\\"ID\\\": \\\"$(id "
            + listedMachine
            + ")\\\"}]\"; exit; }\necho \"$* $TAG\" >>calls\n"
            + deploy);
    Lab.script(tools.resolve("uc"), "exec bash -e '" + stack.home.resolve("uc.bash") + "' \"$@\"");
  }

  Fleet fleet() {
    return fleet(stack.lab.url("h2"));
  }

  Fleet fleet(String secondAddress) {
    return fleet(secondAddress, "path: @P", "");
  }

  /** With an approved {@code before_sync} command. */
  Fleet fleetThatFirstRuns(String command) {
    String key = "before_sync: ['" + command + "']";
    EveryCommand.approve(stack.with(key));
    return fleet(stack.lab.url("h2"), "path: @P, " + key, "");
  }

  /** With the stack's folder committed to a repository, and read from there. */
  Fleet fleetFromGit() {
    sh(
        "git init -qb main; git add -A; git -c user.name=t -c user.email=t@example.com commit -qm Add");
    return fleet(
        stack.lab.url("h2"),
        "source: repo, path: .",
        "sources: {repo: {git: '" + stack.folder + "', ref: main}}");
  }

  private Fleet fleet(String secondAddress, String place, String sources) {
    stack.write(
        "../driftline.yaml",
        """
        version: 1
        hosts: {one: '%s', two: '%s'}
        stacks: {@P: {%s, hosts: [one, two], mode: uncloud, environment: {TAG: "1"}}}
        %s
        """
            .formatted(stack.lab.url("h1"), secondAddress, place, sources));
    Map<String, String> environment = new HashMap<>(stack.computer().environment());
    environment.merge("PATH", tools.toString(), (path, first) -> first + ":" + path);
    Computer computer = new Computer(environment, stack.home, stack.home);
    return Fleets.live(Workspaces.read(stack.home.resolve("driftline.yaml"), computer), computer);
  }

  Scope scope(String... hosts) {
    return new Scope(Set.of(stack.name), Set.of(hosts), Set.of());
  }

  /** A real DNS server at the first machine's address. The caller ends it. */
  Process dnsmasq(String records) {
    stack.write("records", records);
    Process server =
        Programs.start(
            stack
                .computer()
                .process(
                    Path.of("nsenter"),
                    List.of(
                        "--net=/run/netns/" + stack.lab.folder().getFileName() + "-h1",
                        "/usr/sbin/dnsmasq",
                        "--no-daemon",
                        "--conf-file=/dev/null",
                        "--no-resolv",
                        "--no-hosts",
                        "--no-round-robin",
                        "--bind-interfaces",
                        "--listen-address=10.210.1.1",
                        "--local=/internal/",
                        "--addn-hosts=" + stack.folder.resolve("records")))
                .redirectErrorStream(true));
    assertThat(
            server
                .inputReader()
                .lines()
                .anyMatch(line -> line.contains("read ") && line.contains("records")))
        .as("dnsmasq starts")
        .isTrue();
    return server;
  }

  @Override
  public void close() {
    for (String host : List.of("h1", "h2")) {
      stack.lab.clean(host, stack.name);
      stack.lab.sh(host, "docker network rm uncloud");
    }
  }
}
