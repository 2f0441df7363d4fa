package dev.driftline.actual.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.transport.Engines;
import dev.driftline.base.HostAddress;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EngineTest
class HostFilesTest {
  private final Lab lab = Lab.get();
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(strings = {"local", "ssh", "helper"})
  void everyRouteGivesTheSameAnswers(String route) {
    lab.sh(
        "h1",
        home,
        "mkdir folder; printf 'a\\0\\377\\n' >\"it's \\$(é)\"; chmod 640 it*; chown 12:34 it*; touch -d 2020-01-02T03:04:05Z it*; ln -s it* link; mkfifo pipe; : >empty; truncate -s 9M large");
    Set<String> paths =
        Stream.of("it's $(é)", "link", "folder", "pipe", "absent", "empty", "large")
            .map(name -> home + "/" + name)
            .collect(Collectors.toSet());
    HostAddress address =
        new HostAddress.Url(route.equals("ssh") ? lab.sshUrl("h1") : lab.url("h1"), null);
    Map<String, HostFile> found;
    try (Engine engine = Engines.open(address, lab.computer(home));
        HostFiles files = new HostFiles(address, engine, true, lab.computer(home));
        ShellFiles helper = new ShellFiles(HelperShell.forFiles(engine))) {
      found = route.equals("helper") ? helper.read(paths, paths) : files.read(Set.of(), paths);
    }

    HostFile file = found.get(home + "/link");
    assertThat(
            List.of(
                file.detail(), file.bytes(), file.mode(), file.uid(), file.gid(), file.modified()))
        .containsExactly(
            home + "/it's $(é)",
            "a\0\377\n",
            0640,
            12L,
            34L,
            Instant.parse("2020-01-02T03:04:05Z"));
    assertThat(found.get(home + "/it's $(é)")).isEqualTo(file);
    assertThat(
            Stream.of("folder", "pipe", "absent", "empty", "large")
                .map(name -> found.get(home + "/" + name))
                .map(each -> each + " " + each.bytes()))
        .containsExactly("folder null", "other null", "absent null", "file ", "file null");
    assertThat(lab.sh("h1", "docker ps -aq -f name=driftline-read")).isEmpty();
  }

  @Test
  void aFolderThatOnlyTheEngineSeesIsReadByAHelperUnlessTheHostIsReadOnly() {
    String folder = "/srv/host/" + lab.project("f");
    lab.sh("h1", "docker run --rm -v " + folder + ":/f lab/app:1 sh -c 'echo there >/f/.env'");
    HostAddress address = new HostAddress.Url(lab.url("h1"), null);
    try (Engine engine = lab.engine("h1");
        HostFiles files = new HostFiles(address, engine, false, lab.computer(home));
        HostFiles readOnly = new HostFiles(address, engine, true, lab.computer(home))) {
      assertThat(readOnly.stat(folder + "/.env").exists()).isFalse();
      assertThat(lab.sh("h1", "docker ps -aq -f name=driftline-read")).isEmpty();
      assertThat(files.read(Set.of(), Set.of(folder + "/.env")).get(folder + "/.env").bytes())
          .isEqualTo("there\n");
    }
  }
}
