package dev.driftline.actual.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Json;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LabEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads, files, commands and logs on a real engine. */
@EngineTest
class ContainerAccessTest {
  private final Lab lab = Lab.get();
  private final String name = lab.project("access");
  private final Engine engine = lab.engine("h1");
  private final EngineReader reader = new EngineReader(engine);

  @AfterEach
  void clean() {
    engine.close();
    lab.clean("h1", name);
  }

  @Test
  void readsContainersNetworksVolumesAndImages() {
    lab.sh(
        "h1",
        "docker network create %1$s; docker create --name %1$s --network %1$s -v %1$s:/v -e A=é lab/app:1"
            .formatted(name));

    Inventory inventory = reader.inventory();

    Container container = inventory.container(name).orElseThrow();
    assertThat(Json.strings(container.config().path("Env"))).contains("A=é");
    assertThat(inventory.network(name)).isPresent();
    assertThat(inventory.volume(name)).isPresent();
    assertThat(inventory.info().path("Name").asText()).isEqualTo("h1");
    assertThat(inventory.local()).isTrue();
    assertThat(inventory.podman()).isEqualTo(inventory.info().has("BuildahVersion"));
    assertThat(
            reader.images(
                Set.of("docker.io/lab/app:1", container.imageId(), "lab/app:absent", "Not A Name")))
        .containsOnlyKeys("docker.io/lab/app:1", container.imageId());
  }

  @Test
  void startsStopsAndRemoves() {
    engine.post(
        ApiPath.of("/containers/create").with("name", name),
        Json.object().put("Image", "lab/app:1"));
    ApiPath inspect = ApiPath.of("/containers/{}/json", name);

    engine.post(ApiPath.of("/containers/{}/start", name), null);
    assertThat(new Container(engine.get(inspect)).running()).isTrue();
    for (int twice = 0; twice < 2; twice++) {
      engine.post(ApiPath.of("/containers/{}/stop", name).with("t", "0"), null);
    }
    engine.delete(ApiPath.of("/containers/{}", name).with("v", "1"));

    assertThat(engine.find(inspect)).isEmpty();
    assertThatThrownBy(() -> engine.get(inspect)).hasMessageContainingAll("o such container", name);
  }

  @Test
  void writesAndReadsFiles() {
    LabEngine.assumeDocker("it does not report a file's owner, and words its errors otherwise");
    lab.sh("h1", "docker create --name " + name + " lab/app:1");
    String path = "/new folder/" + "é".repeat(80);
    FileKey written = new FileKey(name, path);
    FileKey absent = new FileKey(name, "/etc/absent");
    FileKey folder = new FileKey(name, "/etc");
    FileKey link = new FileKey(name, "/bin/sh");
    FileKey gone = new FileKey(name + "-gone", "/etc/passwd");

    LiveFile.Present file =
        new LiveFile.Present("\0\u00ff", 0440, 3_000_000, 7, Instant.ofEpochSecond(86_400));

    Archives.put(engine, name, path, file);

    assertThat(reader.files(Set.of(written, absent, folder, link, gone)))
        .containsEntry(written, file)
        .containsEntry(absent, new LiveFile.Absent())
        .containsEntry(folder, new LiveFile.Unreadable("it is a folder"))
        .containsEntry(link, new LiveFile.Unreadable("it is not a regular file"))
        .containsEntry(gone, new LiveFile.Unreadable("No such container: " + name + "-gone"));
    assertThatThrownBy(() -> Archives.put(engine, name, "/etc", new byte[0], 0444, 0, 0))
        .hasMessageContaining("cannot overwrite directory");
  }

  @ParameterizedTest(name = "terminal: {0}")
  @ValueSource(booleans = {false, true})
  void runsCommandsAndTailsLogs(boolean terminal) {
    lab.sh(
        "h1",
        """
        docker run -d --tty=%2$s --name %1$s lab/app:1 sh -c 'echo one; echo twö; echo three; sleep 600'
        until docker logs %1$s | grep -q three; do sleep 0.1; done
        """
            .formatted(name, terminal));
    List<String> output = new ArrayList<>();

    int exit =
        Execs.run(
            engine,
            name,
            command("echo out; echo err >&2; exit 3").put("Tty", terminal),
            output::add,
            Duration.ofMinutes(1));

    assertThat(exit).isEqualTo(3);
    assertThat(output).containsExactlyInAnyOrder("out", "err");
    assertThat(Logs.tail(engine, name, 2)).containsExactly("twö", "three");
    assertThatThrownBy(
            () -> Execs.run(engine, name, command("sleep 600"), output::add, Duration.ofSeconds(1)))
        .hasMessageContaining("did not finish within 1 s");
  }

  private static ObjectNode command(String script) {
    return Json.object().set("Cmd", Json.array(List.of("sh", "-c", script)));
  }
}
