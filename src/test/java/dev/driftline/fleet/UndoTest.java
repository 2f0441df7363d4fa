package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.feature.history.History;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A change can be undone, whoever deployed what ran before it. */
@EngineTest
class UndoTest {
  private static final String SHAPE =
      "{{.Name}} {{.Image}} {{.Config.Cmd}} {{.Config.Healthcheck}} {{.HostConfig.Memory}} {{.HostConfig.PortBindings}} {{.HostConfig.RestartPolicy}}{{range $name, $_ := .NetworkSettings.Networks}} {{$name}}{{end}}{{println}}{{range .Config.Env}}{{$.Name}} {{println .}}{{end}}{{range .Mounts}}{{$.Name}} {{.Source}} {{.Destination}} {{println .RW}}{{end}}";

  @TempDir Path home;

  @Test
  void theFirstSyncOfWhatComposeDeployed() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              web:
                image: lab/app:1
                restart: unless-stopped
                environment: {MODE: old, PRICE: '$$5', DB: 'pg://app:${DB_PASS}@db/old', GONE: yes}
                ports: ['PORT:80']
                volumes: [data:/data, /scratch]
                networks: [back]
                configs: [{source: site, target: /etc/site.conf, mode: 0640}]
                secrets: [key, cert]
              worker: {image: 'lab/app:1', scale: 2}
              retired: {image: 'lab/app:1', environment: {LOGIN: '${DB_PASS}'}}
            networks: {back: {ipam: {config: [{subnet: 10.213.7.0/24}]}}}
            volumes: {data: }
            configs: {site: {content: "level=old\\npassword=${DB_PASS}\\n"}}
            secrets: {key: {environment: DB_PASS}, cert: {file: cert.txt}}
            """
                .replace("PORT", String.valueOf(TestStack.port())))) {
      stack.write(".env", "DB_PASS=first-planted").write("cert.txt", "cert-planted").up();
      stack.sh("docker update -m 96m --memory-swap 192m $P-web-1");
      List<String> before = running(stack);
      stack
          .write(
              "compose.yaml",
              """
              services:
                web:
                  image: lab/app:2
                  environment: {MODE: new, DB: 'pg://app:${DB_PASS}@db/new'}
                  volumes: [data:/data, /scratch]
                  configs: [{source: site, target: /etc/site.conf}, extra]
                  secrets: [key, cert]
                  depends_on: [added]
                worker: {image: 'lab/app:1'}
                added: {image: 'lab/app:1'}
              volumes: {data: }
              configs: {site: {content: "level=new\\npassword=${DB_PASS}\\n"}, extra: {content: more}}
              secrets: {key: {environment: DB_PASS}, cert: {file: cert.txt}}
              """)
          .assertSyncs(PlanOptions.of(Flag.PRUNE));
      List<String> after = running(stack);

      assertThat(stack.plan(back(stack)).cautions())
          .noneMatch(caution -> caution.contains("not recorded"));
      stack.assertSyncs(back(stack));

      assertThat(running(stack)).containsExactlyElementsOf(before);
      assertThat(
              stack.sh(
                  "docker exec $P-web-1 sh -c 'stat -c %a /etc/site.conf; cat /etc/site.conf /run/secrets/key; test ! -e /extra'"))
          .isEqualTo("640\nlevel=old\npassword=first-planted\nfirst-planted");
      assertThat(stack.sh("docker network inspect -f '{{.IPAM.Config}}' ${P}_back"))
          .contains("10.213.7.0/24");
      assertThat(history(stack).entry(2).title()).isEqualTo("rollback of 1");
      stack.assertSyncs(back(stack));
      assertThat(running(stack)).containsExactlyElementsOf(after);
      assertThat(stored(stack)).doesNotContain("planted");
    }
  }

  @Test
  void someoneElsesDeployIsNotSkipped() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {image: 'lab/app:1', environment: {MODE: one, ARG: '${DB_PASSWORD}'}}}")) {
      stack.write(".env", "DB_PASSWORD=firstplanted").assertSyncs();
      stack.edit("one", "two").write(".env", "DB_PASSWORD=secondplanted").up();
      stack.edit("two", "three").write(".env", "DB_PASSWORD=thirdplanted").assertSyncs();

      stack.assertSyncs(back(stack));

      assertThat(stack.inspect("a-1", "{{.Config.Env}}")).contains("MODE=two", "ARG=thirdplanted");
      assertThat(stored(stack)).doesNotContain("planted");
    }
  }

  @Test
  void downIsUndoneWithTheImageThatRanAndItsAnonymousVolume() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: '@P:live', volumes: [/data]}}")) {
      stack.sh("docker tag lab/app:1 $P:live");
      stack.up();
      List<String> before = running(stack);
      stack.sh("docker tag lab/app:2 $P:live");
      stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.Down()));

      stack.assertSyncs(back(stack));

      assertThat(running(stack)).containsExactlyElementsOf(before);
      stack.sh("docker rmi $P:live");
    }
  }

  @Test
  void anonymousVolumesThatASyncDroppedReturn() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {image: 'lab/app:1', volumes: [/scratch]}}\nvolumes: {named: }")
            .up()) {
      stack.sh("docker exec $P-a-1 touch /scratch/kept /data/kept");
      stack.edit("/scratch", "named:/data").assertSyncs(PlanOptions.of(Flag.ACCEPT_MOUNT_CHANGES));

      stack.assertSyncs(back(stack).with(Flag.ACCEPT_MOUNT_CHANGES, true));

      assertThat(stack.sh("docker exec $P-a-1 ls /data/kept /scratch/kept").lines()).hasSize(2);
    }
  }

  @Test
  void aDeliveredFileGetsItsEarlierText() {
    try (GitStack git = new GitStack(home);
        Fleet fleet = deployed(git)) {
      Plan plan =
          fleet
              .plan(Scope.of(git.id()), PlanOptions.SYNC.toward(Goal.Rollback.undoing(1)))
              .getFirst();

      assertThat(fleet.apply(plan, new RecordingListener()).message())
          .contains("is back at what ran before entry 1");

      assertThat(git.sh("docker exec $P-a-1 cat /app.conf /db.conf"))
          .isEqualTo("level=one\npassword=first-planted");
      assertThat(plan.cautions()).noneMatch(caution -> caution.contains("not recorded"));
      assertThat(RollbackTest.stored(git.computer())).doesNotContain("planted");
    }
  }

  @Test
  void aPrunedFileReturnsAndAnAddedOneGoes() {
    try (GitStack git = new GitStack(home).with("remote_dir: " + home.resolve("remote"))) {
      git.sh("mkdir keys; echo 1 >keys/old");
      git.commit(
          "First",
          "services: {a: {image: 'lab/app:1', network_mode: none, volumes: ['./keys:/keys:ro']}}");
      git.sh("cp -r . ../remote; cd ../remote; docker-compose -p $P up -d");
      for (String change : List.of("git rm keys/old", "mkdir -p keys; echo 2 >keys/new")) {
        git.repo.commit("Change", change);
        git.assertSyncs();
      }
      try (Fleet fleet = git.fleet(git.access(false))) {
        Plan plan =
            fleet
                .plan(
                    Scope.of(git.id()), PlanOptions.of(Flag.PRUNE).toward(Goal.Rollback.undoing(1)))
                .getFirst();
        assertThat(fleet.apply(plan, new RecordingListener()).message()).contains("is back at");
      }
      assertThat(git.sh("docker exec $P-a-1 ls /keys")).isEqualTo("old");
    }
  }

  @Test
  void aStrayThatStaysStoppedIsNamed() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1'}, b: {image: 'lab/app:1'}}")
            .settlingFor(0)) {
      stack.sh("docker-compose up -d b; docker run -d --stop-timeout 0 --name $P-a-1 lab/app:2");
      stack.assertSyncs(PlanOptions.of(Flag.REPLACE_STRAYS));
      assertThat(stack.sync(back(stack), new RecordingListener()).message())
          .contains("only in part", "stays stopped, as " + stack.name + "-a-1-replaced-");
    }
  }

  /** By Compose, and then synced once. */
  private Fleet deployed(GitStack git) {
    Path remote = home.resolve("remote");
    String compose =
        "services: {a: {image: 'lab/app:1', network_mode: none, volumes: ['./app.conf:/app.conf:ro', './db.conf:/db.conf:ro']}}";
    git.with("remote_dir: " + remote);
    git.sh("echo level=one > app.conf; echo password=first-planted > db.conf");
    git.commit("First", compose);
    git.sh("cp -r . %s; cd %1$s; docker-compose -p $P up -d".formatted(remote));
    git.sh("echo level=two > app.conf; echo password=second-planted > db.conf");
    git.commit("Second", compose);
    git.assertSyncs();
    return git.fleet(git.access(false));
  }

  @Test
  void aSecretThatOnlyTheContainerHadCannotReturn() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {image: 'lab/app:1', environment: {MODE: one, TOKEN: only-planted}}}")
            .up()) {
      stack.edit(", TOKEN: only-planted", "").assertSyncs();

      assertThat(stack.plan(back(stack)).before().findings().getFirst().message())
          .contains("cannot be resolved now: services.a.environment.TOKEN");
      assertThat(stored(stack)).doesNotContain("planted");
    }
  }

  private static List<String> running(TestStack stack) {
    return stack
        .sh(
            "docker inspect -f '%s' $(docker ps -q -f label=com.docker.compose.project=$P) | sort"
                .formatted(SHAPE))
        .lines()
        .toList();
  }

  private static PlanOptions back(TestStack stack) {
    return PlanOptions.of(Flag.PRUNE)
        .toward(history(stack).previous(new StackId(stack.name, "h1")).orElseThrow());
  }

  private static History history(TestStack stack) {
    return new History(stack.computer(), stack.workspaceFile());
  }

  private static String stored(TestStack stack) {
    return RollbackTest.stored(stack.computer());
  }
}
