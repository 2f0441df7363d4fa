package dev.driftline.fleet;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Finding;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class StaleMountsTest {
  private static final String APP = "image: 'lab/app:1', stop_grace_period: 0s";
  @TempDir Path home;

  @Test
  void findsWhatChangedUnderAContainerAndRestartsJustThose() {
    // By service: how its path is mounted, and what then happens to it.
    Map<String, String> cases =
        new TreeMap<>(
            Map.ofEntries(
                entry("sed", "rw sed -i s/1/2/ sed"),
                entry("rsync", "rw echo 2 >new; touch -d 2020-01-01 new; mv new rsync"),
                entry("edited", "ro echo 2 >edited"),
                entry("dirconf", "ro echo 2 >dirconf/new.conf"),
                entry("diredited", "ro echo 2 >>diredited/file"),
                entry("dirgone", "ro rm -r dirgone; mkdir dirgone; touch dirgone/x"),
                entry("dirmoved", "rw mv dirmoved old; cp -r old dirmoved"),
                entry("dirretyped", "rw rm -r dirretyped; echo 2 >dirretyped"),
                entry("own", "rw docker exec $P-own-1 sh -c 'echo 2 >/x'"),
                entry("chmod", "ro chmod 600 chmod; chown 12 chmod"),
                entry("app.log", "ro echo 2 >>app.log"),
                entry("dirfilms", "ro touch dirfilms/film; sleep 0.1; echo 2 >dirfilms/film")));
    String services =
        cases.entrySet().stream()
            .map(each ->
                "%s: {%s, volumes: ['./%1$s:/x:%s']}"
                    .formatted(each.getKey(), APP, each.getValue().substring(0, 2)))
            .collect(Collectors.joining(", "));
    try (TestStack stack = new TestStack(home, "services: {" + services + "}").settlingFor(0)) {
      cases
          .keySet()
          .forEach(name -> stack.write(name.startsWith("dir") ? name + "/file" : name, "1\n"));
      stack.sh("touch -d 2020-01-01 chmod");
      assertThat(stack.up().status().findings()).isEmpty();

      stack.sh(
          cases.values().stream()
              .map(script -> script.substring(3))
              .collect(Collectors.joining("\n")));

      List<String> expected =
          List.of(
              "restart dirconf-1",
              "restart diredited-1",
              "restart dirgone-1",
              "restart dirmoved-1",
              "recreate dirretyped-1",
              "restart edited-1",
              "restart rsync-1",
              "restart sed-1");
      assertThat(stack.steps(PlanOptions.SYNC)).isEqualTo(expected);
      try (Fleet overSsh = stack.fleetAt(stack.computer(), stack.lab.sshUrl("h1"))) {
        assertThat(overSsh.read(stack.scope()).stacks().getFirst().findings())
            .filteredOn(Finding::isDrift)
            .extracting(Finding::service)
            .containsExactly(
                "dirconf",
                "diredited",
                "dirgone",
                "dirmoved",
                "dirretyped",
                "edited",
                "rsync",
                "sed");
      }
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-sed-1 cat /x; docker exec $P-dirretyped-1 cat /x"))
          .isEqualTo("2\n2");
    }
  }

  @Test
  void aBorrowedFileCountsAndASiblingWithTheWholeFolderHidesNoEdit() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {%s, volumes: ['./a.conf:/a.conf:ro']}, b: {%<s, volumes_from: [a]}, backup: {%<s, volumes: ['.:/stack']}}"
                    .formatted(APP))
            .settlingFor(0)) {
      stack.write("a.conf", "1").up().sh("echo 2 >a.conf");
      assertThat(stack.steps(PlanOptions.SYNC)).containsExactly("restart a-1", "restart b-1");
      stack.sh("sed -i s/2/3/ a.conf");
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-b-1 cat /a.conf")).isEqualTo("3");
    }
  }

  @Test
  void aPlainFoldersSettingsAreDeliveredAndTheHostsCertificateStays() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {%s, volumes: ['./conf:/conf:ro']}, b: {%<s, volumes_from: [a]}}"
                    .formatted(APP))
            .settlingFor(0)
            .with("remote_dir: " + home.resolve("server"))) {
      stack
          .write("conf/site", "1")
          .write("conf/.swap", "")
          .write("conf/cert", "-----BEGIN CERTIFICATE-----")
          .assertSyncs();
      stack.write("conf/site", "2").sh("echo renewed >>../server/conf/cert");
      assertThat(stack.sync().after().findings())
          .filteredOn(Finding::isDrift)
          .extracting(finding -> finding.field() + " " + finding.remedy())
          .containsOnly("volumes./conf/cert.content MANUAL");
      assertThat(stack.sh("cd ../server/conf; ls -A; cat site cert"))
          .isEqualTo("cert\nsite\n2-----BEGIN CERTIFICATE-----renewed");
    }
  }

  @Test
  void aRestartThatFailsOnTheHostsOwnEditSaysSo() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {%s, volumes: ['./a.conf:/a.conf:ro'], command: [sh, -c, 'grep -q ok /a.conf && sleep 600']}}"
                .formatted(APP))) {
      stack.settlingLonger().write("a.conf", "ok").up().sh("sed -i s/ok/bad/ a.conf");
      assertThat(stack.sync().message())
          .contains(
              "-a-1 was started again, and is down.",
              "a.conf was replaced",
              "Driftline did not make that change")
          .doesNotContain("runs again");
    }
  }

  @Test
  void readingCreatesNothingAndAMissingPathStopsTheSync() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              a: {%s, volumes: ['./app.conf:/app.conf:ro'], configs: [inline]}
              b: {%<s, volumes: ['./data:/store']}
            configs: {inline: {content: text}}
            """
                .formatted(APP))) {
      stack.write("app.conf", "1").up().sh("mv app.conf app.bak; mv data data.bak");

      assertThat(stack.status().findings())
          .filteredOn(Finding::isDrift)
          .extracting(finding -> finding.field() + " " + finding.liftedBy())
          .containsExactly(
              "volumes./app.conf.mounted null",
              "volumes./app.conf null",
              "volumes./store.mounted null",
              "volumes./store MOUNT_CHANGE");
      assertThat(stack.steps(PlanOptions.of(Flag.REDEPLOY))).isEmpty();
      assertThat(stack.sh("ls")).isEqualTo("app.bak\ncompose.yaml\ndata.bak");
      assertThat(stack.steps(PlanOptions.of(Flag.ACCEPT_MOUNT_CHANGES)))
          .containsExactly("restart b-1");
    }
  }

  @Test
  void aPathThatAnotherServiceFillsOrACommandMakesMayBeAbsent() {
    try (GitStack stack =
        new GitStack(home)
            .with("remote_dir: " + home.resolve("server"))
            .with("before_sync: ['true']")) {
      stack.commit(
          "Add",
          "services: {a: {%s, volumes: ['./certs:/certs']}, b: {%<s, volumes: ['./certs:/certs:ro', './made:/made:ro']}}"
              .formatted(APP));
      assertThat(stack.sync(stack.access(false)).message())
          .contains("The host lacks " + home.resolve("server/made"));
      assertThat(stack.running()).isEmpty();

      stack.sh("mkdir -p ../server/made");
      stack.assertSyncs();
    }
  }

  @Test
  void aFileDeletedFromGitIsAnOrphanAndAPulledOneNeedsARestart() {
    try (GitStack stack = new GitStack(home)) {
      stack.sh("mkdir keys conf; echo 1 >keys/revoked; echo 2 >keys/reused; echo 1 >conf/app");
      stack.commit(
          "Add",
          "services: {a: {%s, volumes: ['./keys:/keys:ro']}, b: {%<s, volumes: ['./conf:/conf']}}"
              .formatted(APP));
      stack.sh(
          "git clone -q . ../server; cd ../server; echo other >keys/reused; echo 3 >keys/local; docker-compose -p $P up -d; sleep 1.1");
      stack.repo.commit("Revoke", "git rm -r keys; echo 2 >conf/app");
      stack.sh("cp conf/app ../server/conf/app");

      assertThat(stack.status().findings())
          .filteredOn(Finding::isDrift)
          .extracting(finding -> finding.kind() + " " + finding.field())
          .containsExactly("ORPHAN volumes./keys/revoked.content", "CHANGED volumes./conf.mounted");
      try (Fleet fleet = stack.fleet(stack.access(false))) {
        assertThat(fleet.plan(Scope.of(stack.id()), PlanOptions.SYNC).getFirst().operations())
            .extracting(Operation::target)
            .containsExactly(stack.name + "-b-1");
      }
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 ls /keys")).isEqualTo("local\nreused");
    }
  }

  @ParameterizedTest
  @CsvSource({"./tls/key:/tls/key:ro", "./tls:/tls:ro", ".:/stack:ro"})
  void anOverlaysFileReachesTheServiceAndNoOtherUser(String mount) {
    try (GitStack stack =
        new GitStack(home).with("overlay: private").with("remote_dir: " + home.resolve("server"))) {
      stack.commit(
          "Add", "services: {a: {%s, user: nobody, volumes: ['%s']}}".formatted(APP, mount));
      stack.sh("chmod 755 ..; mkdir -p ../private/tls; echo hunter2 >../private/tls/key");
      stack.assertSyncs();

      assertThat(stack.sh("docker exec $P-a-1 sh -c 'cat /tls/key || cat /stack/tls/key'"))
          .isEqualTo("hunter2");
      assertThat(
              stack.sh(
                  "setpriv --reuid 4321 --regid 4321 --clear-groups cat ../server/tls/key 2>&1 || true"))
          .contains("Permission denied");
    }
  }

  @Test
  void inTheStacksOwnFolderAnOverlaysFileIsCopiedIntoTheContainer() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {%s, volumes: ['./key:/key:ro']}}".formatted(APP))
            .with("overlay: private")) {
      stack.write("../private/key", "hunter2").assertSyncs();

      assertThat(stack.sh("docker exec $P-a-1 cat /key; echo; ls"))
          .isEqualTo("hunter2\ncompose.yaml");
    }
  }
}
